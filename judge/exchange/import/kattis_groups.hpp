#pragma once

#include "problem/problem.hpp"

namespace judge::exchange {

// Gives a package's problem the groups of a course that earn the same score, whichever tests pass.
// Where there are none, a UserError names the folder and its rule. Its tests keep their order.
void regroup_package(Problem& problem);

}  // namespace judge::exchange
