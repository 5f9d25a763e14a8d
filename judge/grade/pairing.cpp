#include "grade/pairing.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/wording.hpp"

namespace judge::grade {
namespace {

using RowNumbers = std::vector<size_t>;
using RowIndex = std::map<std::string, RowNumbers>;

RowNumbers rows_under(const RowIndex& index, const std::string& key) {
    const auto found = index.find(key);
    return key.empty() || found == index.end() ? RowNumbers() : found->second;
}

// Drops only what Moodle drops from a folder's name, since "Team 1-1" is not "Team 11".
std::string team_key(std::string_view name) {
    std::string key =
        replace_all(replace_all(intake::with_plain_spaces(name), "amp;", ""), "_", " ");
    std::erase_if(key, [](char c) { return contains("&<>\"`|':\\/", {&c, 1}); });
    return std::string(trim(key));
}

class RowFinder {
public:
    RowFinder(const Gradebook& book, const std::vector<StudentWork>& submissions) : book_(book) {
        for (size_t i = 0; i < book.rows.size(); ++i) {
            by_id_[book.rows[i].id].push_back(i);
            for (const std::string& alias : book.rows[i].aliases) {
                RowNumbers& rows = by_alias_[intake::folded_name(alias)];
                if (rows.empty() || rows.back() != i) {
                    rows.push_back(i);
                }
            }
        }
        find_teams(submissions);
    }

    // Empty where there is doubt.
    RowNumbers rows_of(const Student& student) const {
        const bool is_own_layout = student.layout == book_.layout;
        RowNumbers rows = is_own_layout ? rows_under(by_id_, student.id)
                                        : rows_under(by_alias_, intake::folded_name(student.name));
        if (is_own_layout && book_.layout == Layout::kMoodle) {
            // A team's folder has the team's number, which may also be some participant's.
            std::erase_if(rows, [&](size_t row) { return !is_folder_of(student, row); });
            if (rows.empty()) {
                return members_of(student.name);
            }
        }
        return rows.size() == 1 ? rows : RowNumbers();
    }

private:
    // Of the columns that may name teams, the one that names the most folders does.
    void find_teams(const std::vector<StudentWork>& submissions) {
        std::ptrdiff_t most = -1;
        for (const size_t column : book_.team_columns) {
            RowIndex teams;
            for (size_t i = 0; i < book_.rows.size(); ++i) {
                teams[team_key(book_.cell(book_.rows[i], column))].push_back(i);
            }
            const auto named = std::ranges::count_if(submissions, [&](const StudentWork& work) {
                return teams.contains(team_key(work.student.name));
            });
            if (named >= most) {
                most = named;
                team_column_ = column;
                by_team_ = std::move(teams);
            }
        }
    }

    std::string team_of(size_t row) const {
        return by_team_.empty() ? "" : book_.cell(book_.rows[row], team_column_);
    }

    RowNumbers members_of(const std::string& team) const {
        const RowNumbers rows = rows_under(by_team_, team_key(team));
        const auto is_same_team = [&](size_t row) { return team_of(row) == team_of(rows[0]); };
        return std::ranges::all_of(rows, is_same_team) ? rows : RowNumbers();
    }

    bool is_folder_of(const Student& student, size_t place) const {
        const Gradebook::Row& row = book_.rows[place];
        const bool can_compare = !row.name.empty() && printable(student.name) == student.name;
        if (!can_compare && by_team_.empty()) {
            return true;
        }
        // Older releases give each member of a team a folder, called TEAM-NAME.
        const std::string folder = intake::folded_name(student.name);
        return !folder.empty() && std::ranges::any_of(row.folder_names, [&](const auto& name) {
            return folder == intake::folded_name(name) ||
                   (!name.empty() && folder == intake::folded_name(team_of(place) + name));
        });
    }

    const Gradebook& book_;
    RowIndex by_id_;
    RowIndex by_alias_;
    RowIndex by_team_;
    size_t team_column_ = 0;
};

bool is_excused(const Gradebook& book, const Gradebook::Row& row) {
    return to_lower(book.cell(row, book.column)) == "ex";
}

}  // namespace

Pairing pair_students(const Gradebook& book, const std::vector<StudentWork>& submissions) {
    const RowFinder finder(book, submissions);
    std::vector<std::vector<size_t>> claims(book.rows.size());
    for (size_t i = 0; i < submissions.size(); ++i) {
        for (const size_t row : finder.rows_of(submissions[i].student)) {
            claims[row].push_back(i);
        }
    }
    Pairing pairing;
    std::vector<bool> has_row(submissions.size());
    for (size_t i = 0; i < book.rows.size(); ++i) {
        const Gradebook::Row& row = book.rows[i];
        if (claims[i].size() != 1) {  // a row that two submissions claim goes to neither
            pairing.submissions.emplace_back();
            pairing.without_submission.push_back(row.label);
            continue;
        }
        pairing.submissions.emplace_back(claims[i].front());
        has_row[claims[i].front()] = true;
        if (is_excused(book, row)) {
            pairing.excused.push_back(row.label);
        }
    }
    for (size_t i = 0; i < submissions.size(); ++i) {
        if (!has_row[i]) {
            pairing.not_in_sheet.push_back(label_of(submissions[i].student));
        }
    }
    return pairing;
}

std::vector<std::string> FilledGradebook::overwritten_in_words() const {
    std::vector<std::string> lines;
    lines.reserve(overwritten.size());
    for (const auto& [student, before, after] : overwritten) {
        lines.push_back(fmt::format("{}: {} → {}", student, before, after));
    }
    return lines;
}

FilledGradebook fill_gradebook(const Gradebook& book, const Pairing& pairing,
                               std::span<const ResultSummary> marks, double max_score) {
    FilledGradebook filled{book.csv};
    for (size_t i = 0; i < book.rows.size(); ++i) {
        const Gradebook::Row& row = book.rows[i];
        const std::optional<size_t> submission = pairing.submissions[i];
        const std::optional<double> score = submission ? marks[*submission].score : std::nullopt;
        if (!score || is_excused(book, row)) {
            continue;
        }
        const bool is_scaled = row.points_possible > 0 && max_score > 0;
        // Moodle would skip the row, with no word.
        const bool is_capped = is_scaled && book.layout == Layout::kMoodle && *score > max_score;
        if (is_capped) {
            filled.capped.push_back(row.label);
        }
        const std::string mark =
            format_points(is_capped   ? row.points_possible
                          : is_scaled ? *score / max_score * row.points_possible
                                      : *score);
        const std::string before = book.cell(row, book.column);
        const std::string after = replace_all(mark, ".", book.decimal_comma ? "," : ".");
        filled.csv.rows[row.index][book.column] = after;
        if (!before.empty() && number_in_cell(before) != number_in_cell(mark)) {
            filled.overwritten.push_back({row.label, before, after});
        }
    }
    return filled;
}

}  // namespace judge::grade
