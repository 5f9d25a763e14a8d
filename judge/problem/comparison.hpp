#pragma once

// The mode of the built-in comparison is a word among the checker's arguments. "tokens" has none,
// as in a Kattis package.

#include "problem/problem.hpp"

namespace judge::problem {

// "lines", "tokens", "exact" or "pattern"
std::string mode_of(const Args& args);
std::string mode_of(const Problem& problem, const Test& test);
Args without_mode(Args args);

// False if a checker or a framework judges all that its tests look at.
bool uses_comparison(const Problem& problem);

// If so, the reference's output on a new input does not tell what else is right.
bool uses_patterns(const Problem& problem);

}  // namespace judge::problem
