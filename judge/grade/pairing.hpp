#pragma once

// Which row of a gradebook is whose, and what goes into it.

#include <span>

#include "grade/download.hpp"
#include "grade/gradebook.hpp"
#include "grade/summary.hpp"

namespace judge::grade {

struct Pairing {
    std::vector<std::optional<size_t>> submissions;  // of each row; a team's rows share one
    std::vector<std::string> not_in_sheet;           // or in it more than once
    std::vector<std::string> without_submission;
    std::vector<std::string> excused;  // their cell stays "EX"
};

Pairing pair_students(const Gradebook& book, const std::vector<StudentWork>& submissions);

struct FilledGradebook {
    struct Overwrite {
        std::string student;
        std::string before;
        std::string after;
    };

    Csv csv;
    std::vector<Overwrite> overwritten;  // the cells that held another mark
    std::vector<std::string> capped;     // students above the maximum, which Moodle does not take

    // Each as "Ann: 40 → 100".
    std::vector<std::string> overwritten_in_words() const;
};

// Changes only the cells of paired students who have a score.
FilledGradebook fill_gradebook(const Gradebook& book, const Pairing& pairing,
                               std::span<const ResultSummary> marks, double max_score);

}  // namespace judge::grade
