#pragma once

// The part of `judge grade` that --gradebook adds.

#include "base/json.hpp"
#include "grade/pairing.hpp"
#include "report/terminal/terminal.hpp"

namespace judge {

class GradebookUpdate {
public:
    // Throws a UserError if no submission has a row in `book`, which was read from `file`.
    GradebookUpdate(Gradebook book, const std::string& file,
                    const std::vector<StudentWork>& submissions);

    // Before the long run, so that a wrong sheet costs no time.
    void print_plan(Terminal& terminal) const;
    const Csv& fill(std::span<const ResultSummary> marks, double max_score);

    // These follow fill().
    void print(Terminal& terminal) const;
    Json json(Locale locale) const;

private:
    Text advice_on_overwriting() const;

    Gradebook book_;
    Pairing pairing_;
    FilledGradebook filled_;
};

}  // namespace judge
