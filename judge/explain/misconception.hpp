#pragma once

#include "explain/effort.hpp"
#include "explain/explanation.hpp"
#include "explain/inputs.hpp"

namespace judge {

// For a wrong answer. One output proves little, so the program also runs on a spread of generated
// inputs, and a misconception is named only if the failures agree on it.
std::vector<Hint> name_misconceptions(Inputs& inputs, const Program& program,
                                      const Evidence& failure, const Effort& effort);

}  // namespace judge
