#pragma once

// Problems that have the same tests, by `tests_from`.

#include "problem/course/course.hpp"

namespace judge::problem {

// The ids of the other problems with this one's tests: their owner, and all who share them. A
// broken manifest is among them if it may mean to.
std::vector<std::string> problems_with_same_tests(const Course& course, const std::string& id);

// Whether it shows a group that is hidden among `others`.
bool shows_hidden_group(const Problem& problem, const std::vector<Group>& others);

// Hides each group that one of those hides. Throws if one of their manifests is broken.
void hide_shared_groups(Problem& problem, const Course& course);

}  // namespace judge::problem
