#pragma once

#include "explain/effort.hpp"
#include "explain/explanation.hpp"
#include "explain/inputs.hpp"

namespace judge {

// Times a program beside the reference on growing inputs. `failures` are inputs on which it is
// known to pass a limit, the smallest first, and may be none. Empty if no inputs can be had.
std::optional<Growth> measure_growth(Inputs& inputs, const Program& program, Verdict verdict,
                                     const std::vector<Blob>& failures, const Effort& effort);

// "exponential", "quadratic", "linear", "stuck" or "unclear"
std::string_view code_of(Growth::Class kind);

}  // namespace judge
