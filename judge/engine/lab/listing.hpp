#pragma once

#include "engine/engine.hpp"
#include "problem/problem.hpp"

namespace judge::engine {

// A lab gets the tests that its framework lists on the reference. The list is cached. Any other
// problem has its tests already. Throws a JudgeError if they cannot be listed.
Problem with_unit_tests(Engine& engine, Problem problem);

}  // namespace judge::engine
