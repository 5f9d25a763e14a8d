#pragma once

#include "explain/counterexample/subject.hpp"
#include "explain/hints/observation.hpp"

namespace judge::explain {

// For a failing input of several cases: what the program does on each alone.
std::optional<Observation> observe_cases(const Subject& subject, const engine::TestRun& failure,
                                         const Effort& effort);

}  // namespace judge::explain
