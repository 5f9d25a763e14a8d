#pragma once

// "compare", in problem.json and in a test's settings. It becomes flags of the Kattis default
// validator, which is how a checker gets them too, after the word for its mode.

#include "base/json.hpp"
#include "problem/problem.hpp"

namespace judge::problem {

Args read_comparison(const Settings& manifest);

// One that names no mode changes the problem's only in what it names.
Args read_test_comparison(const Settings& settings, const Args& of_problem);

// Once the tests are known. Refuses a mode that cannot work, and drops one that has no effect, so
// that it is no part of the revision's hash.
void settle_comparison(Problem& problem);

}  // namespace judge::problem
