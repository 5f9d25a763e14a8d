#pragma once

// What may be a clue, before it is held against other runs.

#include <functional>

#include "explain/clues/study.hpp"
#include "mutate/fault_kind.hpp"

namespace judge::explain::clues {

enum class Strength {
    kSure,    // a right program has next to no reason to do it
    kLikely,  // it is named as a suspect too
    kWeak,    // it is told only if nothing better is known
};

// What must hold too, for a finding to count.
enum Needs : unsigned {
    kNothingMore = 0,
    kNotWhenPassing = 1,    // the line does not do so on an input that the program passes
    kNotInReference = 2,    // the reference solution does not do so on this input
    kPassedLimit = 4,       // the run was too slow or too large
    kWrongAnswer = 8,       // the run ended, with a wrong answer
    kSupposedByOutput = 16  // a hint on the output supposes a cause of this kind
};

struct Rule {
    std::string_view id;  // of the hint
    Strength strength;
    FaultKind kind;
    unsigned needs = kNothingMore;
    std::optional<FaultKind> other_kind = std::nullopt;  // that a supposed cause may have
};

struct Finding {
    const Rule* rule = nullptr;
    size_t step = 0;
    SourceLine place;
    std::function<Text()> words;  // slow. It may refer to the Study, and to nothing else
    std::optional<size_t> other_line = std::nullopt;  // in its file, where it can be mended too
};

// It keeps the first of each rule on each line.
class Findings {
public:
    explicit Findings(const Study& study) : study_(study) {}

    // `seen_at` is the step to open, if the finding shows only after the step of its line.
    void add(const Rule& rule, size_t step, std::function<Text()> words,
             std::optional<size_t> seen_at = std::nullopt);
    void add(Finding finding);
    const std::vector<Finding>& all() const { return all_; }

private:
    const Study& study_;
    std::vector<Finding> all_;
};

// Of equally strong ones, those that are nearer to a cause come first.
std::vector<Finding> findings_in(const Study& study);

void find_in_values(const Study& study, Findings& found);
void find_in_sharing(const Study& study, Findings& found);
void find_in_calls(const Study& study, Findings& found);
void find_in_variables(const Study& study, Findings& found);
void find_in_loops(const Study& study, Findings& found);
void find_in_backtracking(const Study& study, Findings& found);
void find_in_tables(const Study& study, Findings& found);
void find_in_worklists(const Study& study, Findings& found);
void find_in_endings(const Study& study, Findings& found);
void find_repetition(const Study& study, Findings& found);

}  // namespace judge::explain::clues
