#pragma once

// What an edit was seen to do, and how much that says for it.

#include <set>

#include "explain/localize/cases.hpp"
#include "explain/localize/nearness.hpp"

namespace judge::explain {

struct TrialOutcome {
    bool has_passed = false;
    bool was_stopped = false;
    std::optional<Nearness> nearness;  // of a wrong output
    Digest answer;                     // of the input
};

// The weakest first. Those below kTests leave more to mend, and break no input that passed.
enum class RepairStage {
    kNone,
    kStrayText,  // every output loses characters that its answer lacks
    kForm,       // every output is then wrong only in its numbers
    kFirstLine,  // the first wrong line of every output comes right
    kFailure,    // it passes the failure, by taking out words that no answer has
    kSeveral,    // it passes the failure, and another input that failed
    kTests,      // it passes the failure and all the tests
    kAll,        // and the fresh inputs
};

class Repair {
public:
    explicit Repair(const mutate::Edit* tried) : edit(tried) {}

    // `before` is the unedited program's outcome.
    void add_failure(const TrialOutcome& before, const TrialOutcome& after);
    void add(Case::Origin origin, const TrialOutcome& before, const TrialOutcome& after);

    // By the inputs so far. One that is not tried yet is taken to pass.
    RepairStage stage() const;
    bool is_whole() const { return stage() >= RepairStage::kTests; }
    // Whether more inputs could still make it count.
    bool has_hope() const;
    // A nearer output on one input may be luck.
    bool counts() const;
    bool is_better_than(const Repair& other) const;
    bool fails_a_test() const { return fails_a_test_; }

    const mutate::Edit* edit;
    size_t failing = 0;   // inputs that fail with no edit, the failure among them
    size_t mended = 0;    // of those
    size_t measured = 0;  // of those, the ones with a nearness
    size_t fresh_tried = 0;
    size_t fresh_failed = 0;

private:
    void compare(const TrialOutcome& before, const TrialOutcome& after);

    bool is_refuted_ = false;
    bool passes_failure_ = true;
    bool fails_a_test_ = false;
    bool breaks_one_ = false;
    std::set<Digest> answers_;
    std::set<Digest> answers_given_;  // on the inputs that it passes
    // On every input that was measured.
    size_t line_gaps_ = 0;
    bool mends_first_lines_ = true;  // and takes the count of lines no further from the right one
    bool gives_form_ = true;
    bool drops_strays_ = true;
};

}  // namespace judge::explain
