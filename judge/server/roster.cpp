#include "server/roster.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

constexpr size_t kMaxLoginSize = 100;
constexpr size_t kMaxNameSize = 200;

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
                }
            }
        }
    }

    bool exists() const { return index_.has_value(); }
    std::string in(const CsvRow& row) const {
        return index_ && *index_ < row.size() ? tidy_cell(row[*index_]) : "";
    }

private:
    std::optional<size_t> index_;
};

std::string quote_row(const CsvRow& row) {
    return cut_to_width(printable_line(fmt::to_string(fmt::join(row, ", "))), 80);
}

// "2.02401E+11", as Excel saves a long number.
bool is_rounded_number(const std::string& login) {
    return contains(login, "E+") && login.find_first_not_of("0123456789.,E+") == std::string::npos;
}

void check_roster_row(const RosterRow& person, const CsvRow& row) {
    const std::string& login = person.login;
    if (login.empty()) {
        throw UserError(say("site.roster.no_login", quote_row(row)));
    }
    if (is_rounded_number(login)) {
        throw UserError(say("site.roster.rounded", login));
    }
    if (login.size() > kMaxLoginSize || contains(login, " ") || text_cell(login) != login) {
        throw UserError(say("site.roster.bad_login", quote_row({login}), kMaxLoginSize));
    }
    if (person.name.size() > kMaxNameSize) {
        throw UserError(say("site.roster.long_name", login, kMaxNameSize));
    }
}

std::optional<Role> role_in_cell(const std::string& cell, const std::string& login) {
    for (const Role role : {Role::kStudent, Role::kInstructor}) {
        if (to_lower(cell) == code_of(role) ||
            cell == say("site.role." + code_of(role)).in(Locale::kChinese)) {
            return role;
        }
    }
    if (!cell.empty()) {
        throw UserError(say("site.roster.bad_role", login, quote_row({cell})));
    }
    return std::nullopt;
}

}  // namespace

std::vector<RosterRow> parse_roster(std::string_view bytes, const std::string& name,
                                    const std::string& encoding) {
    const std::vector<CsvRow> rows = parse_csv(bytes, name, encoding).rows;
    if (rows.size() < 2) {
        throw UserError(say("site.roster.empty"));
    }
    if (rows.size() > kMaxRosterRows + 1) {
        throw UserError(say("site.roster.too_long", kMaxRosterRows));
    }
    const CsvRow& headings = rows.front();
    const RosterColumn login(
        headings, {"login", "username", "sisloginid", "loginid", "账号", "用户名", "学号",
                   "studentid", "id", "email", "emailaddress", "idnumber"});
    const RosterColumn full_name(headings, {"name", "fullname", "studentname", "student", "姓名"});
    const RosterColumn first_name(headings, {"firstname", "givenname"});
    const RosterColumn last_name(headings, {"lastname", "surname", "familyname"});
    const RosterColumn role(headings, {"role", "角色"});
    if (!login.exists()) {
        throw UserError(say("site.roster.no_column", quote_row(headings)));
    }
    std::vector<RosterRow> people;
    std::set<std::string> seen;
    for (const CsvRow& row : std::span(rows).subspan(1)) {
        RosterRow person{.login = login.in(row),
                         .name = full_name.exists()
                                     ? full_name.in(row)
                                     : tidy_cell(first_name.in(row) + " " + last_name.in(row))};
        if (person.login.empty() && person.name == "Points Possible") {  // Canvas adds this row
            continue;
        }
        if (row.size() > headings.size() && !tidy_cell(row[headings.size()]).empty()) {
            throw UserError(say("site.roster.extra_cell", quote_row(row)));
        }
        check_roster_row(person, row);
        if (!seen.insert(to_lower(person.login)).second) {
            throw UserError(say("site.roster.twice", person.login));
        }
        person.role = role_in_cell(role.in(row), person.login);
        people.push_back(std::move(person));
    }
    return people;
}

std::string code_of(Role role) {
    return role == Role::kInstructor ? "instructor" : "student";
}

}  // namespace judge
