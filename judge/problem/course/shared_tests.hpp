#pragma once

// Problems that have the same tests, by `tests_from`.

#include <map>

#include "problem/course/course.hpp"

namespace judge::problem {

// Read once for the whole course, since any manifest may name any problem.
class SharedTests {
public:
    explicit SharedTests(const Course& course);

    // The ids of the other problems with this one's tests: their owner, and all who share them. A
    // broken manifest is among them if it may mean to.
    std::vector<std::string> others_of(const std::string& id) const;

private:
    std::map<std::string, std::string> owners_;  // of each problem's tests
    std::map<std::string, std::string> broken_;  // the texts that hold "tests_from"
};

// Whether it shows a group that is hidden among `others`.
bool shows_hidden_group(const Problem& problem, const std::vector<Group>& others);

// Hides each group that one of those hides. Throws if one of their manifests is broken.
void hide_shared_groups(Problem& problem, const Course& course);

}  // namespace judge::problem
