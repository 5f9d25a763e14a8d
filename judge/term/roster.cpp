#include "term/roster.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::term {
namespace {

constexpr size_t kMaxLoginSize = 100;
constexpr size_t kMaxNameSize = 200;
constexpr size_t kMostTitleRows = 10;

// Spreadsheets also pad cells with no-break and full-width spaces.
std::string tidy_cell(std::string_view cell) {
    return std::string(trim(replace_all(replace_all(cell, "\u00a0", " "), "\u3000", " ")));
}

class RosterColumn {
public:
    // The first of the `names` that is a heading counts.
    RosterColumn(const CsvRow& headings, std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            for (size_t i = 0; i < headings.size() && !index_; ++i) {
                std::string heading = to_lower(tidy_cell(headings[i]));
                std::erase_if(heading, [](char c) { return c == ' ' || c == '_' || c == '-'; });
                if (heading == name) {
                    index_ = i;
                    heading_ = tidy_cell(headings[i]);
                }
            }
        }
    }

    bool exists() const { return index_.has_value(); }
    const std::string& heading() const { return heading_; }
    std::string in(const CsvRow& row) const {
        return index_ && *index_ < row.size() ? tidy_cell(row[*index_]) : "";
    }

private:
    std::optional<size_t> index_;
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

std::set<std::string> sections_in(std::string cell) {
    for (const char* separator : {",", ";", "，", "、", " and "}) {
        cell = replace_all(cell, separator, "\n");
    }
    std::set<std::string> sections;
    for (const std::string_view section : split_lines(cell)) {
        sections.insert(tidy_cell(section.substr(0, kMaxNameSize)));
    }
    sections.erase("");
    return sections;
}

struct RosterColumns {
    explicit RosterColumns(const CsvRow& headings)
        : login(headings, {"login", "username", "sisloginid", "loginid", "账号", "用户名", "学号",
                           "studentid", "studentnumber", "studentno", "id", "email", "emailaddress",
                           "电子邮件地址", "电子邮件", "邮箱", "idnumber"}),
          full_name(headings,
                    {"name", "fullname", "studentname", "student", "姓名", "学生姓名", "全名"}),
          first_name(headings, {"firstname", "givenname", "名", "名字"}),
          last_name(headings, {"lastname", "surname", "familyname", "姓", "姓氏"}),
          role(headings, {"role", "roles", "角色"}),
          sections(headings,
                   {"section", "sections", "班级", "教学班", "group", "groups", "小组", "class"}) {}

    std::string name_in(const CsvRow& row) const {
        const std::string first = first_name.in(row);
        const std::string last = last_name.in(row);
        const bool is_wide =
            !last.empty() && display_width(last) * 3 == last.size() * 2;  // as Chinese is
        return full_name.exists() ? full_name.in(row)
               : is_wide          ? last + first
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
};

// Canvas's own rows, a total or a footer.
bool is_nobody(const CsvRow& row, const RosterColumns& columns) {
    const std::string login = columns.login.in(row);
    const std::string name = to_lower(columns.name_in(row));
    if (name == "student, test" || name == "test student") {
        return login.empty() || (login.size() >= 32 &&
                                 login.find_first_not_of("0123456789abcdef") == std::string::npos);
    }
    if (login.empty() && (name.empty() || name == "points possible") &&
        to_lower(columns.full_name.heading()) == "student") {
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

}  // namespace

RosterRow checked_person(const std::string& login, const std::string& name, const std::string& role,
                         const std::string& sections) {
    RosterRow person{tidy_cell(login), tidy_cell(name), role_in_cell(role, login),
                     sections_in(sections)};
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

Roster parse_roster(std::string_view bytes, const std::string& name, const std::string& encoding) {
    const std::vector<CsvRow> all = parse_csv(bytes, name, encoding).rows;
    if (all.size() < 2) {
        throw UserError(say("site.roster.empty"));
    }
    const std::span<const CsvRow> top =
        std::span(all).first(std::min(all.size() - 1, kMostTitleRows));
    const auto headings = std::ranges::find_if(
        top, [](const CsvRow& row) { return RosterColumns(row).login.exists(); });
    if (headings == top.end()) {
        throw UserError(say("site.roster.no_column", quote_row(all.front())));
    }
    const std::span<const CsvRow> rows =
        std::span(all).subspan(static_cast<size_t>(headings - top.begin()) + 1);
    if (rows.size() > kMaxRosterRows) {
        throw UserError(say("site.roster.too_long", kMaxRosterRows));
    }
    const RosterColumns columns(*headings);
    Roster roster{.notes = columns.notes()};
    std::set<std::string> seen;
    for (const CsvRow& row : rows) {
        if (is_nobody(row, columns)) {
            roster.notes.push_back(say("site.roster.nobody", quote_row(row)));
            continue;
        }
        if (row.size() > headings->size() && !tidy_cell(row[headings->size()]).empty()) {
            throw UserError(say("site.roster.extra_cell", quote_row(row)));
        }
        if (columns.login.in(row).empty()) {
            throw UserError(say("site.roster.no_login", quote_row(row)));
        }
        const RosterRow& person = roster.people.emplace_back(
            checked_person(columns.login.in(row), columns.name_in(row), columns.role.in(row),
                           columns.sections.in(row)));
        if (!seen.insert(to_lower(person.login)).second) {
            throw UserError(say("site.roster.twice", person.login));
        }
    }
    return roster;
}

std::string code_of(Role role) {
    return role == Role::kInstructor  ? "instructor"
           : role == Role::kAssistant ? "assistant"
                                      : "student";
}

}  // namespace judge::term
