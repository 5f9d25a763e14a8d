#pragma once

// A Canvas gradebook export or a Moodle grading worksheet.

#include <span>

#include "base/csv.hpp"
#include "grade/download.hpp"
#include "grade/summary.hpp"
#include "problem/problem.hpp"

namespace judge {

struct Gradebook {
    struct Row {
        size_t index = 0;  // in the CSV
        std::string name;  // empty in blind marking
        std::string id;
        std::vector<std::string> aliases;  // what a plain file may be named after
        std::optional<double> points_possible;
    };

    Csv csv;
    Layout layout = Layout::kCanvas;
    size_t column = 0;  // that takes the marks
    std::string heading;
    bool decimal_comma = false;
    std::vector<Row> rows;  // the students
};

// Without a `column`, it takes the one named after the problem, or the only one there is. Throws a
// UserError for a sheet that cannot be filled in.
Gradebook read_gradebook(const fs::path& file, const std::optional<std::string>& column,
                         const Problem& problem);

struct Pairing {
    std::vector<std::optional<size_t>> rows;  // of each submission, in Gradebook::rows
    std::vector<std::string> not_in_sheet;    // or in it more than once
    std::vector<std::string> without_submission;
    std::vector<std::string> excused;  // their cell stays "EX"
};

Pairing pair_students(const Gradebook& book, const std::vector<StudentWork>& submissions);

// Changes only the cells of paired students who have a score.
Csv fill_gradebook(const Gradebook& book, const Pairing& pairing,
                   std::span<const ResultSummary> marks, double max_score);

}  // namespace judge
