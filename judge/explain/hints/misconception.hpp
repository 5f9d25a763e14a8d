#pragma once

#include "explain/counterexample/subject.hpp"
#include "explain/hints/observation.hpp"

namespace judge::explain {

// For a wrong answer. One output proves little, so the program also runs on a spread of generated
// inputs, and a misconception is named only if the failures agree on it.
std::optional<Observation> name_misconception(const Subject& subject,
                                              const engine::Evidence& failure,
                                              const Effort& effort);

}  // namespace judge::explain
