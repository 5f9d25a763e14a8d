#pragma once

#include "problem/problem.hpp"

namespace judge::problem {

// Fills in the solutions and the reference from solutions/<id>/. The groups must be known.
void find_solutions(Problem& problem, const fs::path& course_root);

}  // namespace judge::problem
