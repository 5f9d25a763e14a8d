#pragma once

#include "engine/harness/test_runner.hpp"

namespace judge::explain {

// How a run fails, with all left out that changes with the input. Two runs of another kind likely
// show two faults. Empty for a verdict other than WA and RE.
std::string kind_of_failure(const Problem& problem, const engine::TestRun& run);

}  // namespace judge::explain
