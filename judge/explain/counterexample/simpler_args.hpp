#pragma once

#include "engine/test_case.hpp"

namespace judge::explain {

// Simpler arguments that stay within what the visible tests with status 0 show: a number goes no
// lower than it does there, and a list gets no shorter. Options and files' names never change.
std::vector<problem::Args> simpler_args(const Problem& problem, const engine::TestCase& test);

}  // namespace judge::explain
