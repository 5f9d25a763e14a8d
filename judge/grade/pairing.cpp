// Which row of a gradebook is whose, and what goes into it.

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "grade/gradebook.hpp"
#include "report/wording.hpp"

namespace judge {
namespace {

bool is_row_of(const Student& student, const Gradebook::Row& row, Layout layout) {
    const std::string name = folded_name(student.name);
    if (student.layout != layout) {
        return !name.empty() && std::ranges::count(row.aliases, name, folded_name) > 0;
    }
    // Moodle's numbers are also those of teams, so a name that can be read must agree.
    const bool names_differ = layout == Layout::kMoodle && !row.name.empty() &&
                              printable(name) == name && folded_name(row.name) != name;
    return !student.id.empty() && student.id == row.id && !names_differ;
}

std::optional<size_t> only_row_of(const Student& student, const Gradebook& book) {
    std::vector<size_t> rows;
    for (size_t i = 0; i < book.rows.size(); ++i) {
        if (is_row_of(student, book.rows[i], book.layout)) {
            rows.push_back(i);
        }
    }
    return rows.size() == 1 ? std::optional(rows.front()) : std::nullopt;
}

bool is_excused(const Gradebook& book, const Gradebook::Row& row) {
    const CsvRow& cells = book.csv.rows[row.index];
    return book.column < cells.size() && to_lower(trim(cells[book.column])) == "ex";
}

}  // namespace

Pairing pair_students(const Gradebook& book, const std::vector<StudentWork>& submissions) {
    Pairing pairing;
    for (const StudentWork& submission : submissions) {
        pairing.rows.push_back(only_row_of(submission.student, book));
    }
    for (size_t i = 0; i < book.rows.size(); ++i) {
        const Gradebook::Row& row = book.rows[i];
        const std::string label = label_of({book.layout, row.name, row.id});
        if (std::ranges::count(pairing.rows, i) != 1) {
            // A row that two submissions claim goes to neither.
            std::ranges::replace(pairing.rows, std::optional(i), std::optional<size_t>());
            pairing.without_submission.push_back(label);
        } else if (is_excused(book, row)) {
            pairing.excused.push_back(label);
        }
    }
    for (size_t i = 0; i < submissions.size(); ++i) {
        if (!pairing.rows[i]) {
            pairing.not_in_sheet.push_back(label_of(submissions[i].student));
        }
    }
    return pairing;
}

Csv fill_gradebook(const Gradebook& book, const Pairing& pairing,
                   std::span<const ResultSummary> marks, double max_score) {
    Csv filled = book.csv;
    for (size_t i = 0; i < marks.size(); ++i) {
        const std::optional<size_t> place = pairing.rows[i];
        const std::optional<double> score = marks[i].score;
        if (!place || !score || is_excused(book, book.rows[*place])) {
            continue;
        }
        const Gradebook::Row& row = book.rows[*place];
        const double points = row.points_possible && max_score > 0
                                  ? *score / max_score * *row.points_possible
                                  : *score;
        CsvRow& cells = filled.rows[row.index];
        cells.resize(std::max(cells.size(), book.column + 1));
        cells[book.column] =
            replace_all(format_points(points), ".", book.decimal_comma ? "," : ".");
    }
    return filled;
}

}  // namespace judge
