#pragma once

#include "problem/problem.hpp"

namespace judge::problem {

// From a course's groups and its tests' weights. It also spells each required group as the group
// itself is spelt. Throws a JudgeError for a rule that cannot hold.
Scoring scoring_by_groups(Problem& problem);

// The index of each, by its name in lower case.
std::map<std::string, size_t> places_of(const std::vector<Group>& groups);

// In any letter case.
bool is_hidden_among(const std::vector<Group>& groups, const std::string& name);

}  // namespace judge::problem
