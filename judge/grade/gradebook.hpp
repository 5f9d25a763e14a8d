#pragma once

// A Canvas gradebook export or a Moodle grading worksheet.

#include "base/csv.hpp"
#include "grade/names.hpp"
#include "problem/problem.hpp"

namespace judge::grade {

struct Gradebook {
    struct Row {
        size_t index = 0;  // in the CSV
        std::string label;
        std::string name;  // empty if the sheet hides it
        std::string id;
        std::vector<std::string> aliases;       // what a plain file may be named after
        std::vector<std::string> folder_names;  // what Moodle may call this student's folder
        double points_possible = 0;             // 0 if there are none to scale to
    };

    // Without blanks round it.
    std::string cell(const Row& row, size_t place) const;

    Csv csv;  // in a shape that both systems import: no row is above the header or shorter
    Layout layout = Layout::kCanvas;
    size_t column = 0;  // that takes the marks
    std::string heading;
    bool is_column_assumed = false;    // neither the caller nor the problem's name chose it
    std::vector<size_t> team_columns;  // Moodle's "Group", or those that may be its translation
    bool decimal_comma = false;
    std::vector<Row> rows;  // the students
};

// As a spreadsheet writes it: "12.5", "1 000,00" or "1.0E+01". "1,000" could be read both ways, and
// is none.
std::optional<double> number_in_cell(const std::string& cell);

// Without a `column`, it takes the one named after the problem, or the only one there is. Throws a
// UserError for a sheet that cannot be filled in.
Gradebook read_gradebook(const fs::path& file, const std::optional<std::string>& column,
                         const Problem& problem, const std::string& encoding = "");

// The same for whatever has this id and title. `name` is for messages.
Gradebook gradebook_in(Csv csv, const std::string& name, const std::optional<std::string>& column,
                       const std::string& id, const Text& title);

}  // namespace judge::grade
