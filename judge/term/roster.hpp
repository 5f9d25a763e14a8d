#pragma once

#include <string>
#include <vector>

#include "term/records.hpp"

namespace judge::term {

constexpr size_t kMaxRosterRows = 5000;
constexpr Role kRoles[] = {Role::kStudent, Role::kAssistant, Role::kInstructor};

struct RosterRow {
    std::string login;
    std::string name;  // may be empty
    std::optional<Role> role;
    std::set<std::string> sections;
};

struct Roster {
    std::vector<RosterRow> people;
    std::vector<Text> notes;  // which column was read as what, and which rows are no people
};

// From a spreadsheet's CSV, in which one of the first rows names the columns. Any fault is a
// UserError that names it, so a roster is taken whole or not at all.
Roster parse_roster(std::string_view bytes, const std::string& name,
                    const std::string& encoding = "");
// The same checks for one person's cells.
RosterRow checked_person(const std::string& login, const std::string& name, const std::string& role,
                         const std::string& sections);

// "student"
std::string code_of(Role role);

}  // namespace judge::term
