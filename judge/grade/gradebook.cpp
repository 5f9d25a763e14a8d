#include "grade/gradebook.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge {
namespace {

std::string cell_at(const CsvRow& row, std::optional<size_t> column) {
    return column && *column < row.size() ? std::string(trim(row[*column])) : "";
}

std::optional<size_t> column_named(const CsvRow& header, std::string_view name) {
    const auto found = std::ranges::find(header, folded_name(name), folded_name);
    return found == header.end() ? std::nullopt : std::optional<size_t>(found - header.begin());
}

// "Participant 20417" gives "20417".
std::string final_digits(const std::string& cell) {
    return cell.substr(cell.find_last_not_of("0123456789") + 1);
}

// Canvas heads an assignment "Mazes (7731)". Both parts are empty for any other heading.
std::pair<std::string, std::string> title_and_id(const std::string& heading) {
    const size_t open = heading.rfind('(');
    if (open == std::string::npos || !heading.ends_with(')')) {
        return {};
    }
    const std::string id = heading.substr(open + 1, heading.size() - open - 2);
    return is_number(id) ? std::pair(heading.substr(0, open), id)
                         : std::pair<std::string, std::string>();
}

class SheetReader {
public:
    explicit SheetReader(const fs::path& file) : name_(file.string()), book_{read_csv(file)} {
        find_header();
    }

    Gradebook read(const std::optional<std::string>& column, const Problem& problem) {
        book_.column = find_column(column, problem);
        book_.heading = cell_at(header(), book_.column);
        if (book_.layout == Layout::kCanvas) {
            read_canvas_rows();
        } else {
            read_moodle_rows();
        }
        defuse_students_text();
        return std::move(book_);
    }

private:
    const CsvRow& header() const { return book_.csv.rows[header_]; }

    void find_header() {
        const std::vector<CsvRow>& rows = book_.csv.rows;
        for (header_ = 0; header_ < rows.size(); ++header_) {
            if (column_named(header(), "Identifier")) {
                book_.layout = Layout::kMoodle;
                return;
            }
            if (column_named(header(), "ID") &&
                (column_named(header(), "Student") || column_named(header(), "LastName"))) {
                return;
            }
        }
        // Moodle translates its headings. Its first column is still one word and a number.
        const auto prefix = [](const CsvRow& row) {
            const std::string cell = cell_at(row, 0);
            const size_t digits = final_digits(cell).size();
            return digits == 0 ? "" : cell.substr(0, cell.size() - digits);
        };
        if (rows.size() < 2 || prefix(rows[1]).empty() ||
            std::any_of(rows.begin() + 2, rows.end(),
                        [&](const CsvRow& row) { return prefix(row) != prefix(rows[1]); })) {
            throw UserError(say("gradebook.unknown", name_));
        }
        header_ = 0;
        book_.layout = Layout::kMoodle;
    }

    // Where marks may go: never among the columns that say who a student is.
    std::vector<size_t> open_columns() const {
        const bool is_canvas = book_.layout == Layout::kCanvas;
        const std::optional<size_t> section = column_named(header(), "Section");
        std::vector<size_t> columns;
        for (size_t i = 1; i < header().size(); ++i) {
            if (!is_canvas || is_assignment(i) || (section && i > *section)) {
                columns.push_back(i);
            }
        }
        return columns;
    }

    bool is_assignment(size_t column) const {
        return !title_and_id(cell_at(header(), column)).second.empty();
    }

    std::vector<size_t> columns_called(const std::vector<std::string>& names) const {
        std::vector<size_t> columns = open_columns();
        std::erase_if(columns, [&](size_t column) {
            const std::string heading = cell_at(header(), column);
            const auto [title, id] = title_and_id(heading);
            return std::ranges::none_of(
                names, [&, title = title, id = id](const std::string& name) {
                    const std::string wanted = folded_name(name);
                    return !wanted.empty() && (wanted == folded_name(heading) ||
                                               wanted == folded_name(title) || wanted == id);
                });
        });
        return columns;
    }

    size_t find_column(const std::optional<std::string>& given, const Problem& problem) const {
        const bool is_canvas = book_.layout == Layout::kCanvas;
        std::vector<size_t> choices = open_columns();
        if (is_canvas) {
            std::erase_if(choices, [&](size_t column) { return !is_assignment(column); });
        }
        const std::vector<size_t> found = given ? columns_called({*given})
                                          : is_canvas
                                              ? columns_called({problem.id, problem.title.english(),
                                                                problem.title.in(Locale::kChinese)})
                                              : columns_called({"Grade"});
        if (found.size() == 1) {
            return found.front();
        }
        if (!given && is_canvas && choices.size() == 1) {
            return choices.front();
        }
        std::string headings;
        for (const size_t column : choices.empty() ? open_columns() : choices) {
            headings += "\n  " + cell_at(header(), column);
        }
        throw UserError(say("gradebook.which_column", name_) + headings);
    }

    std::optional<double> read_points(const std::string& cell) {
        if (cell.empty()) {
            return std::nullopt;
        }
        // The last mark is the decimal one. "1,000" could be read both ways.
        const size_t mark = cell.find_last_of(".,");
        std::string digits = cell.substr(0, mark);
        std::erase_if(digits, [](char c) { return c == '.' || c == ','; });
        const std::string decimals = mark == std::string::npos ? "" : cell.substr(mark + 1);
        const std::string number = digits + "." + decimals;
        double points = 0;
        std::from_chars(number.data(), number.data() + number.size(), points);
        if (!is_number(digits + decimals) || decimals.size() == 3 || points <= 0) {
            throw UserError(say("gradebook.bad_points", name_, book_.heading, cell));
        }
        book_.decimal_comma |= mark != std::string::npos && cell[mark] == ',';
        return points;
    }

    std::vector<std::string> cells_named(const CsvRow& row,
                                         std::initializer_list<const char*> headings) const {
        std::vector<std::string> cells;
        for (const char* heading : headings) {
            cells.push_back(cell_at(row, column_named(header(), heading)));
        }
        return cells;
    }

    void read_canvas_rows() {
        std::optional<double> points;
        for (size_t i = header_ + 1; i < book_.csv.rows.size(); ++i) {
            const CsvRow& row = book_.csv.rows[i];
            const std::vector<std::string> cells = cells_named(
                row, {"ID", "Student", "LastName", "FirstName", "SIS User ID", "SIS Login ID"});
            const std::string name = cells[2].empty() ? cells[1] : cells[2] + ", " + cells[3];
            if (cells[0].empty() && contains(folded_name(name), "pointspossible")) {
                points = read_points(cell_at(row, book_.column));
            } else if (!name.empty() || !cells[0].empty()) {
                book_.rows.push_back({i, name, cells[0], {name, cells[0], cells[4], cells[5]}});
            }
        }
        for (Gradebook::Row& row : book_.rows) {
            row.points_possible = points;
        }
    }

    void read_moodle_rows() {
        const std::optional<size_t> identifier = column_named(header(), "Identifier");
        // Under translated headings, the maximum is known by its place.
        const std::optional<size_t> maximum =
            identifier ? column_named(header(), "Maximum Grade") : book_.column + 1;
        for (size_t i = header_ + 1; i < book_.csv.rows.size(); ++i) {
            const CsvRow& row = book_.csv.rows[i];
            std::vector<std::string> aliases =
                cells_named(row, {"Full name", "ID number", "Email address"});
            aliases.push_back(aliases[2].substr(0, aliases[2].find('@')));
            book_.rows.push_back({i, aliases[0], final_digits(cell_at(row, identifier.value_or(0))),
                                  aliases, read_points(cell_at(row, maximum))});
        }
    }

    // Students choose these, and the export may hold them as they were typed. An upload ignores
    // them in favour of the id. The name is second in a translated worksheet.
    void defuse_students_text() {
        std::vector<std::optional<size_t>> columns{1};
        for (const char* heading :
             {"Student", "LastName", "FirstName", "Full name", "Online text"}) {
            columns.push_back(column_named(header(), heading));
        }
        for (const Gradebook::Row& row : book_.rows) {
            CsvRow& cells = book_.csv.rows[row.index];
            for (const std::optional<size_t> column : columns) {
                if (column && column != book_.column &&
                    looks_like_formula(cell_at(cells, column))) {
                    cells[*column].insert(0, "'");
                }
            }
        }
    }

    std::string name_;
    Gradebook book_;
    size_t header_ = 0;
};

}  // namespace

Gradebook read_gradebook(const fs::path& file, const std::optional<std::string>& column,
                         const Problem& problem) {
    return SheetReader(file).read(column, problem);
}

}  // namespace judge
