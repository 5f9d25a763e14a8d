#include "grade/gradebook.hpp"

#include <algorithm>
#include <cmath>

#include "base/abridge.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/yaml.hpp"

namespace judge::grade {
namespace {

constexpr size_t kMaxGradebookCells = 5'000'000;

std::string cell_at(const CsvRow& row, std::optional<size_t> column) {
    return column && *column < row.size()
               ? std::string(trim(intake::with_plain_spaces(row[*column])))
               : "";
}

std::optional<size_t> column_named(const CsvRow& header, std::string_view name) {
    const auto found = std::ranges::find(header, intake::folded_name(name), intake::folded_name);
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

// In blind marking, those who may see names get "Participant 12 (Wei Li)".
std::string name_behind_number(const std::string& cell, const std::string& id) {
    const std::string opening = " " + id + " (";
    const size_t at = cell.find(opening);
    return at == std::string::npos || !cell.ends_with(')')
               ? cell
               : cell.substr(at + opening.size(), cell.size() - at - opening.size() - 1);
}

class SheetReader {
public:
    SheetReader(Csv csv, std::string name) : name_(std::move(name)), book_{std::move(csv)} {
        shape_for_import(find_header());
    }

    Gradebook read(const std::optional<std::string>& column,
                   const std::vector<std::string>& titles) {
        book_.column = find_column(column, titles);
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
    const CsvRow& header() const { return book_.csv.rows.front(); }

    size_t find_header() {
        const std::vector<CsvRow>& rows = book_.csv.rows;
        for (size_t i = 0; i < rows.size(); ++i) {
            if (column_named(rows[i], "Identifier")) {
                book_.layout = Layout::kMoodle;
                return i;
            }
            if (column_named(rows[i], "ID") &&
                (column_named(rows[i], "Student") || column_named(rows[i], "LastName"))) {
                return i;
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
        book_.layout = Layout::kMoodle;
        return 0;
    }

    // Both systems want the header first and rows of one length. Canvas takes no tabs, and knows
    // "LastName" only with nothing before it.
    void shape_for_import(size_t header_row) {
        Csv& csv = book_.csv;
        csv.rows.erase(csv.rows.begin(), csv.rows.begin() + static_cast<ptrdiff_t>(header_row));
        if (csv.rows.size() * header().size() > kMaxGradebookCells) {
            throw UserError(say("gradebook.too_big", name_, kMaxGradebookCells));
        }
        for (CsvRow& row : csv.rows) {
            row.resize(std::max(row.size(), header().size()));
        }
        put_people_first();
        csv.separator = csv.separator == '\t' ? ',' : csv.separator;
        csv.byte_order_mark &= header().front() != "LastName";
    }

    // In the order of an export, by which Canvas finds these columns.
    void put_people_first() {
        const std::vector<const char*> headings =
            book_.layout == Layout::kCanvas
                ? std::vector{"Student",     "LastName",     "FirstName",      "ID",
                              "SIS User ID", "SIS Login ID", "Integration ID", "Root Account",
                              "Section"}
                : std::vector{"Identifier", "Full name"};
        for (const char* heading : headings) {
            const std::optional<size_t> column = column_named(header(), heading);
            if (!column) {
                continue;
            }
            for (CsvRow& row : book_.csv.rows) {
                const auto cell = row.begin() + static_cast<ptrdiff_t>(*column);
                std::rotate(row.begin() + static_cast<ptrdiff_t>(people_columns_), cell, cell + 1);
            }
            ++people_columns_;
        }
    }

    // Where marks may go: never among the columns that say who a student is.
    std::vector<size_t> open_columns() const {
        const bool is_canvas = book_.layout == Layout::kCanvas;
        const std::optional<size_t> section = column_named(header(), "Section");
        std::vector<size_t> columns;
        for (size_t i = std::max<size_t>(people_columns_, 1); i < header().size(); ++i) {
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
            return std::ranges::none_of(names, [&, title = title,
                                                id = id](const std::string& name) {
                const std::string wanted = intake::folded_name(name);
                return !wanted.empty() && (wanted == intake::folded_name(heading) ||
                                           wanted == intake::folded_name(title) || wanted == id);
            });
        });
        return columns;
    }

    size_t find_column(const std::optional<std::string>& given,
                       const std::vector<std::string>& titles) {
        const bool is_canvas = book_.layout == Layout::kCanvas;
        std::vector<size_t> choices = open_columns();
        if (is_canvas) {
            std::erase_if(choices, [&](size_t column) { return !is_assignment(column); });
        }
        const std::vector<size_t> found = given       ? columns_called({*given})
                                          : is_canvas ? columns_called(titles)
                                                      : columns_called({"Grade"});
        if (found.size() == 1) {
            return found.front();
        }
        if (!given && is_canvas && choices.size() == 1) {
            book_.is_column_assumed = true;
            return choices.front();
        }
        std::string headings;
        for (const size_t column : choices.empty() ? open_columns() : choices) {
            headings += "\n  " + cell_at(header(), column);
        }
        throw UserError(say("gradebook.which_column", name_) + abridged(headings));
    }

    double read_points(const std::string& cell) {
        if (cell.empty()) {
            return 0;
        }
        const std::optional<double> points = number_in_cell(cell);
        // Canvas takes any mark for an assignment of 0 points, and Moodle takes none.
        if (!points || *points < 0 || (*points == 0 && book_.layout == Layout::kMoodle)) {
            throw UserError(say("gradebook.bad_points", name_, book_.heading, cell));
        }
        const size_t mark = cell.find_last_of(".,");
        book_.decimal_comma |= mark != std::string::npos && cell[mark] == ',';
        return *points;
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
        double points = 0;
        for (size_t i = 1; i < book_.csv.rows.size(); ++i) {
            const CsvRow& row = book_.csv.rows[i];
            const std::vector<std::string> cells = cells_named(
                row, {"ID", "Student", "LastName", "FirstName", "SIS User ID", "SIS Login ID"});
            const std::string name = cells[2].empty() ? cells[1] : cells[2] + ", " + cells[3];
            if (cells[0].empty() && contains(intake::folded_name(name), "pointspossible")) {
                points = read_points(cell_at(row, book_.column));
            } else if (!name.empty() || !cells[0].empty()) {
                book_.rows.push_back({.index = i,
                                      .label = label_of({Layout::kCanvas, name, cells[0]}),
                                      .name = name,
                                      .id = cells[0],
                                      .aliases = {name, cells[0], cells[4], cells[5]}});
            }
        }
        for (Gradebook::Row& row : book_.rows) {
            row.points_possible = points;
        }
    }

    // Under translated headings, Moodle's order tells: the identifier, the name unless it is
    // hidden, other facts with the team among them, the grade, and the maximum or the scale.
    void read_moodle_rows() {
        const std::optional<size_t> identifier = column_named(header(), "Identifier");
        const std::optional<size_t> maximum =
            identifier ? column_named(header(), "Maximum Grade") : book_.column + 1;
        const std::optional<size_t> name_column = identifier ? column_named(header(), "Full name")
                                                  : book_.column > 1 ? std::optional<size_t>(1)
                                                                     : std::nullopt;
        if (const std::optional<size_t> group = column_named(header(), "Group")) {
            book_.team_columns = {*group};
        } else if (!identifier) {
            for (size_t column = 2; column < book_.column; ++column) {
                book_.team_columns.push_back(column);
            }
        }
        const bool has_scale =
            column_named(header(), "Scale") && column_named(header(), "Grade") == book_.column;
        for (size_t i = 1; i < book_.csv.rows.size(); ++i) {
            const CsvRow& row = book_.csv.rows[i];
            if (has_scale || contains(cell_at(row, maximum), "\n")) {  // an item on each line
                throw UserError(say("gradebook.scale", name_));
            }
            add_moodle_row(i, cell_at(row, identifier.value_or(0)), cell_at(row, name_column));
            book_.rows.back().points_possible = read_points(cell_at(row, maximum));
        }
    }

    void add_moodle_row(size_t index, const std::string& participant, const std::string& name) {
        const std::string id = final_digits(participant);
        std::vector<std::string> aliases =
            cells_named(book_.csv.rows[index], {"Full name", "ID number", "Email address"});
        aliases[0] = name_behind_number(aliases[0], id);
        aliases.push_back(aliases[2].substr(0, aliases[2].find('@')));
        // In blind marking every folder is called "Participant".
        const std::string word = participant.substr(0, participant.size() - id.size());
        book_.rows.push_back({.index = index,
                              .label = aliases[0].empty()
                                           ? participant
                                           : label_of({Layout::kMoodle, aliases[0], id}),
                              .name = name,
                              .id = id,
                              .aliases = aliases,
                              .folder_names = {name, name_behind_number(name, id), word,
                                               name.substr(0, name.find(" " + id + " ("))}});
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
    size_t people_columns_ = 0;
};

}  // namespace

std::optional<double> number_in_cell(const std::string& cell) {
    // The last mark is the decimal one.
    const size_t mark = cell.find_last_of(".,");
    std::string number = cell.substr(0, mark);
    std::erase_if(number, [](char c) { return c == '.' || c == ',' || c == ' '; });
    const std::string decimals = mark == std::string::npos ? "" : cell.substr(mark + 1);
    if (decimals.size() == 3 && is_number(decimals)) {
        return std::nullopt;
    }
    const std::optional<double> value =
        problem::parse_decimal(decimals.empty() ? number : number + "." + decimals);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string Gradebook::cell(const Row& row, size_t place) const {
    return cell_at(csv.rows[row.index], place);
}

Gradebook read_gradebook(const fs::path& file, const std::optional<std::string>& column,
                         const Problem& problem, const std::string& encoding) {
    return gradebook_in(read_csv(file, encoding), file.string(), column, problem.id, problem.title);
}

Gradebook gradebook_in(Csv csv, const std::string& name, const std::optional<std::string>& column,
                       const std::string& id, const Text& title) {
    return SheetReader(std::move(csv), name)
        .read(column, {id, title.english(), title.in(Locale::kChinese)});
}

}  // namespace judge::grade
