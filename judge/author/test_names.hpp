#pragma once

// Where a new test goes, and which test a name means. Every refusal is a UserError.

#include <optional>
#include <string>

#include "problem/problem.hpp"

namespace judge {

constexpr size_t kMaxTestNameSize = 100;

// What the author asked for.
struct Naming {
    std::optional<std::string> group;  // if absent, the first one that is not `sample`
    std::optional<std::string> name;   // if absent, the next free "added-N"
};

struct TestSlot {
    std::string group;
    std::string name;  // "small/corridor"
    fs::path input;
    fs::path answer;
};

// A place that no test has, and no file, in any letter case: a course is also checked out on
// systems that tell no case apart.
TestSlot free_slot(const Problem& problem, const Naming& naming);

// Takes "group/name", or a bare name that only one group has.
const Test& test_named(const Problem& problem, const std::string& name);

}  // namespace judge
