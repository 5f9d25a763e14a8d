#include "term/roster.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "base/xlsx.hpp"

namespace judge::term {
namespace {

constexpr size_t kMaxLoginSize = 100;
constexpr size_t kMaxNameSize = 200;
constexpr size_t kMostTitleRows = 10;
constexpr size_t kMaxSectionsCellSize = 2000;

// Headings are compared in lower case, and without what `plain_heading` drops.
using Headings = std::initializer_list<std::string_view>;

std::string plain_heading(const std::string& cell) {
    std::string heading = to_lower(replace_all(tidy_cell(cell), "’", ""));
    std::erase_if(heading, [](char c) { return contains(" _-.'()*:", {&c, 1}); });
    return heading;
}

class RosterColumn {
public:
    // The first of the `names` that is a heading counts, and the others stand by.
    RosterColumn(const CsvRow& headings, Headings names) {
        CsvRow plain(headings.size());
        std::ranges::transform(headings, plain.begin(), plain_heading);
        for (const std::string_view name : names) {
            if (const auto found = std::ranges::find(plain, name); found != plain.end()) {
                places_.push_back(static_cast<size_t>(found - plain.begin()));
            }
        }
        heading_ = in(headings);
    }

    bool exists() const { return !places_.empty(); }
    const std::string& heading() const { return heading_; }
    std::string in(const CsvRow& row) const { return exists() ? cell(row, places_.front()) : ""; }
    std::string first_filled_in(const CsvRow& row) const {
        const auto found =
            std::ranges::find_if(places_, [&](size_t place) { return !cell(row, place).empty(); });
        return found == places_.end() ? "" : cell(row, *found);
    }

private:
    static std::string cell(const CsvRow& row, size_t place) {
        return place < row.size() ? tidy_cell(row[place]) : "";
    }

    std::vector<size_t> places_;
    std::string heading_;
};

std::string quote_row(const CsvRow& row) {
    return cut_to_width(printable_line(fmt::to_string(fmt::join(row, ", "))), 80);
}

// "2.02401E+11", as Excel saves a long number.
bool is_rounded_number(const std::string& login) {
    return contains(login, "E+") && login.find_first_not_of("0123456789.,E+") == std::string::npos;
}

std::optional<Role> role_in_cell(const std::string& cell, const std::string& login) {
    const std::pair<Role, std::string_view> names[] = {
        {Role::kStudent, "|student|学生|"},
        {Role::kAssistant, "|assistant|ta|tutor|teaching assistant|non-editing teacher|助教|"},
        {Role::kInstructor, "|instructor|teacher|lecturer|教师|老师|"}};
    for (const auto& [role, words] : names) {
        if (contains(words, "|" + to_lower(cell) + "|")) {
            return role;
        }
    }
    if (!cell.empty()) {
        throw UserError(say("site.roster.bad_role", login, quote_row({cell})));
    }
    return std::nullopt;
}

struct RosterColumns {
    explicit RosterColumns(const CsvRow& headings)
        // clang-format off
        : login(headings, {"login", "username", "sisloginid", "loginid", "账号", "用户名",
                           "anmeldename", "benutzername", "nomdutilisateur", "nombredeusuario",
                           "学号", "studentid", "studentnumber", "studentno", "matrikelnummer", "id",
                           "email", "emailaddress", "电子邮件地址", "电子邮件", "邮箱", "电子邮箱",
                           "emailadresse", "adressedecourriel", "courriel", "direccióndecorreo",
                           "correoelectrónico", "idnumber", "idnummer"}),
          full_name(headings, {"name", "fullname", "studentname", "student", "姓名", "学生姓名",
                               "全名", "vollständigername", "nomcomplet", "nombrecompleto", "nom",
                               "nombre"}),
          first_name(headings, {"firstname", "givenname", "forename", "名", "名字", "vorname",
                                "prénom"}),
          last_name(headings, {"lastname", "surname", "familyname", "姓", "姓氏", "nachname",
                               "familienname", "nomdefamille", "apellidos", "apellido"}),
          role(headings, {"role", "roles", "角色"}),
          sections(headings, {"section", "sections", "班级", "教学班", "group", "groups", "小组",
                              "class", "gruppe", "gruppen", "groupe", "groupes", "grupo", "grupos"})
    // clang-format on
    {
        // "Name" beside "Surname" is the first name, and beside "Vorname" the last.
        const bool is_vague =
            contains(" name nom nombre ", " " + to_lower(full_name.heading()) + " ");
        if (is_vague && first_name.exists() != last_name.exists()) {
            std::swap(full_name, first_name.exists() ? last_name : first_name);
            half_may_be_whole = true;
        }
    }

    std::string name_in(const CsvRow& row) const {
        if (full_name.exists()) {
            return full_name.in(row);
        }
        std::string first = first_name.in(row);
        std::string last = last_name.in(row);
        const bool is_wide =
            !last.empty() && display_width(last) * 3 == last.size() * 2;  // as Chinese is
        const auto holds = [&](const std::string& whole, const std::string& part) {
            const std::string edge = is_wide ? "" : " ";
            return half_may_be_whole && whole != part &&
                   contains(edge + replace_all(whole, ",", " ") + edge, edge + part + edge);
        };
        return holds(first, last)   ? first
               : holds(last, first) ? last
               : is_wide            ? last + first
                                    : tidy_cell(first + " " + last);
    }

    std::vector<Text> notes() const {
        const std::string name = full_name.exists()
                                     ? full_name.heading()
                                     : tidy_cell(first_name.heading() + " " + last_name.heading());
        std::vector<Text> notes;
        for (const auto& [key, heading] : {std::pair("site.login", login.heading()),
                                           {"site.name", name},
                                           {"site.role", role.heading()},
                                           {"term.sections", sections.heading()}}) {
            notes.push_back(say(heading.empty() ? "site.roster.no_such" : "site.roster.read_as",
                                say(key), heading));
        }
        return notes;
    }

    RosterColumn login, full_name, first_name, last_name, role, sections;
    bool half_may_be_whole = false;
};

// Canvas's own rows, a total or a footer.
bool is_nobody(const CsvRow& row, const RosterColumns& columns) {
    const std::string name = to_lower(columns.name_in(row));
    if (name == "student, test" || name == "test student") {
        const std::string own = columns.login.in(row);
        return own.empty() ||
               (own.size() >= 32 && own.find_first_not_of("0123456789abcdef") == std::string::npos);
    }
    const std::string login = columns.login.first_filled_in(row);
    const bool is_canvas = to_lower(columns.full_name.heading()) == "student" ||
                           columns.last_name.heading() == "LastName";
    if (login.empty() && (name == "points possible" || (name.empty() && is_canvas))) {
        return true;
    }
    const auto filled = [](const std::string& cell) { return !tidy_cell(cell).empty(); };
    const auto first_cell = std::find_if(row.begin(), row.end() - 1, filled);
    // A person may be called Count, but then has a login, and more than a small number beside.
    const bool has_more = std::any_of(first_cell + 1, row.end(), [](const std::string& cell) {
        return cell.size() > 5 || std::ranges::any_of(tidy_cell(cell), std::not_fn(is_digit));
    });
    if (has_more && !login.empty() && !contains(login, " ") && login != tidy_cell(*first_cell)) {
        return false;
    }
    const std::string first = to_lower(tidy_cell(*first_cell));
    const std::string word = first.substr(0, first.find_first_of(" :"));
    return contains(" total totals average count generated exported printed ", " " + word + " ") ||
           std::ranges::any_of(
               std::array{"合计", "总计", "小计", "总人数", "共", "平均", "导出", "打印", "制表"},
               [&](const char* start) { return first.starts_with(start); });
}

RosterRow person_in(const CsvRow& row, const RosterColumns& columns) {
    const std::string login = columns.login.first_filled_in(row);
    if (login.empty()) {
        throw UserError(say("site.roster.no_login", quote_row(row)));
    }
    const std::string cell = columns.sections.in(row);
    if (cell.size() > kMaxSectionsCellSize) {
        throw UserError(say("site.roster.long_section", quote_row({cell}), kMaxSectionsCellSize));
    }
    const bool must_ask = is_ambiguous(cell);
    RosterRow person =
        checked_person(login, columns.name_in(row), columns.role.in(row), must_ask ? "" : cell);
    person.ambiguous_cell = must_ask ? cell : "";
    return person;
}

std::vector<CsvRow> rows_in(std::string_view bytes, const std::string& name,
                            const std::string& encoding, std::vector<Text>& notes) {
    if (!is_workbook(bytes)) {
        return parse_csv(bytes, name, encoding).rows;
    }
    Workbook book = parse_xlsx(bytes, name);
    if (book.sheets.size() > 1) {
        notes.push_back(say("site.roster.first_sheet", book.sheets.front(), book.sheets.size()));
    }
    return std::move(book.rows);
}

}  // namespace

RosterRow checked_person(const std::string& login, const std::string& name, const std::string& role,
                         const std::string& sections) {
    RosterRow person{tidy_cell(login), tidy_cell(name), role_in_cell(role, login),
                     parse_sections(sections)};
    if (is_rounded_number(person.login)) {
        throw UserError(say("site.roster.rounded", login));
    }
    if (person.login.empty() || person.login.size() > kMaxLoginSize ||
        contains(person.login, " ") || text_cell(person.login) != person.login) {
        throw UserError(say("site.roster.bad_login", quote_row({login}), kMaxLoginSize));
    }
    if (person.name.size() > kMaxNameSize) {
        throw UserError(say("site.roster.long_name", login, kMaxNameSize));
    }
    return person;
}

void Roster::read(std::string_view bytes, const std::string& name, const std::string& encoding) {
    const std::vector<CsvRow> all = rows_in(bytes, name, encoding, notes);
    if (all.size() < 2) {
        throw UserError(name + ": " + say("site.roster.empty"));
    }
    const std::span<const CsvRow> top =
        std::span(all).first(std::min(all.size() - 1, kMostTitleRows));
    const auto headings = std::ranges::find_if(
        top, [](const CsvRow& row) { return RosterColumns(row).login.exists(); });
    if (headings == top.end()) {
        throw UserError(name + ": " + say("site.roster.no_column", quote_row(all.front())));
    }
    const std::span<const CsvRow> rows =
        std::span(all).subspan(static_cast<size_t>(headings - top.begin()) + 1);
    if (people.size() + rows.size() > kMaxRosterRows) {
        throw UserError(say("site.roster.too_long", kMaxRosterRows));
    }
    const RosterColumns columns(*headings);
    std::ranges::move(columns.notes(), std::back_inserter(notes));
    std::set<std::string> seen;
    for (const RosterRow& person : people) {
        seen.insert(to_lower(person.login));
    }
    for (const CsvRow& row : rows) {
        if (is_nobody(row, columns)) {
            notes.push_back(say("site.roster.nobody", quote_row(row)));
            continue;
        }
        if (!is_workbook(bytes) && row.size() > headings->size() &&
            !tidy_cell(row[headings->size()]).empty()) {
            throw UserError(say("site.roster.extra_cell", quote_row(row)));
        }
        const RosterRow& person = people.emplace_back(person_in(row, columns));
        if (columns.login.in(row).empty()) {
            notes.push_back(say("site.roster.other_login", columns.login.heading(), person.login));
        }
        if (!seen.insert(to_lower(person.login)).second) {
            throw UserError(say("site.roster.twice", person.login));
        }
    }
}

std::string code_of(Role role) {
    return role == Role::kInstructor  ? "instructor"
           : role == Role::kAssistant ? "assistant"
                                      : "student";
}

}  // namespace judge::term
