#pragma once

#include "engine/test_case.hpp"
#include "explain/hints/observation.hpp"

namespace judge::explain {

// Of a run that was to change one of its files: it kept what should go, or lost what should stay.
std::optional<Observation> observe_file(const engine::TestCase& test,
                                        const engine::Evidence& failure);

}  // namespace judge::explain
