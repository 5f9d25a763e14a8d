#pragma once

#include <string>
#include <vector>

#include "term/records.hpp"
#include "term/sections.hpp"

namespace judge::term {

constexpr size_t kMaxRosterRows = 5000;
constexpr Role kRoles[] = {Role::kStudent, Role::kAssistant, Role::kInstructor};

struct RosterRow {
    std::string login;
    std::string name;  // may be empty
    std::optional<Role> role;
    Sections sections;
    std::string ambiguous_cell;  // of sections. If there is one, `sections` is empty
};

struct Roster {
    std::vector<RosterRow> people;
    std::vector<Text> notes;  // which column was read as what, and which rows are no people

    // Adds the people of a CSV or Excel file, in which one of the first rows names the columns. Any
    // fault is a UserError that names it, so a roster is taken whole or not at all.
    void read(std::string_view bytes, const std::string& name, const std::string& encoding = "");
};

// The same checks for one person. `sections` has one on each line.
RosterRow checked_person(const std::string& login, const std::string& name, const std::string& role,
                         const std::string& sections);

// "student"
std::string code_of(Role role);
inline Text role_in_words(Role role) {
    return say("site.role." + code_of(role));
}

}  // namespace judge::term
