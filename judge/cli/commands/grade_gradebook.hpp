#pragma once

// The part of `judge grade` that --gradebook adds.

#include "base/json.hpp"
#include "grade/pairing.hpp"
#include "report/terminal/terminal.hpp"

namespace judge::cli {

class GradebookUpdate {
public:
    // Throws a UserError if no submission has a row in `book`, which was read from `file`.
    GradebookUpdate(grade::Gradebook book, const std::string& file,
                    const std::vector<grade::StudentWork>& submissions);

    // Before the long run, so that a wrong sheet costs no time.
    void print_plan(report::Terminal& terminal) const;
    const Csv& fill(std::span<const grade::ResultSummary> marks, double max_score);

    // These follow fill().
    void print(report::Terminal& terminal) const;
    Json json(Locale locale) const;

private:
    Text advice_on_overwriting() const;

    grade::Gradebook book_;
    grade::Pairing pairing_;
    grade::FilledGradebook filled_;
};

}  // namespace judge::cli
