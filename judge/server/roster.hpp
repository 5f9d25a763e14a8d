#pragma once

#include <string>
#include <vector>

#include "store/store.hpp"

namespace judge {

constexpr size_t kMaxRosterRows = 5000;

struct RosterRow {
    std::string login;
    std::string name;  // may be empty
    std::optional<Role> role;
};

// From a spreadsheet's CSV, whose first row names the columns. Any fault is a UserError that names
// it, so a roster is taken whole or not at all.
std::vector<RosterRow> parse_roster(std::string_view bytes, const std::string& name,
                                    const std::string& encoding = "");

// "student"
std::string code_of(Role role);

}  // namespace judge
