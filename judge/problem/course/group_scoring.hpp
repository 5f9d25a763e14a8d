#pragma once

#include "problem/problem.hpp"

namespace judge::problem {

// From a course's groups and its tests' weights. It also spells each required group as the group
// itself is spelt. Throws a JudgeError for a rule that cannot hold.
Scoring scoring_by_groups(Problem& problem);

}  // namespace judge::problem
