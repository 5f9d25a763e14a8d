#pragma once

// Where a new test goes, and which test a name means. Every refusal is a UserError.

#include <array>
#include <optional>
#include <set>
#include <string>

#include "problem/problem.hpp"

namespace judge::author {

constexpr size_t kMaxTestNameSize = 100;

// What the author asked for.
struct Naming {
    std::optional<std::string> group;  // if absent, the first one that is not `sample`
    std::optional<std::string> name;   // if absent, the next free "added-N"
};

struct TestSlot {
    std::string group;
    std::string name;  // "small/corridor"
    fs::path stem;     // its files' path, less their endings; empty for a generated test
};

// Of a stored test's files and folders, in the order in which they are put in place.
constexpr std::array<std::string_view, 5> kTestEndings{".ans", ".files", ".expected", ".json",
                                                       ".in"};

// A place that no test has, and no file, in any letter case: a course is also checked out on
// systems that tell no case apart.
TestSlot free_slot(const Problem& problem, const Naming& naming);

// The same for many tests. A name that is in use gets a number.
class FreeSlots {
public:
    explicit FreeSlots(const Problem& problem) : problem_(problem) {}
    TestSlot take(const Naming& naming);

private:
    const Problem& problem_;
    std::map<std::string, std::pair<std::string, std::set<std::string>>> groups_;  // prefix, names
};

// Takes "group/name", or a bare name that only one group has.
const problem::Test& test_named(const Problem& problem, const std::string& name);

// The whole name of a lab's test, which may also be given as its framework calls it. The error
// tells of no hidden test.
std::string visible_unit_test_named(Problem problem, const std::string& name, bool only_samples);

}  // namespace judge::author
