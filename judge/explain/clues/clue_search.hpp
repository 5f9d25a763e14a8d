#pragma once

#include "explain/clues/clues.hpp"
#include "explain/counterexample/inputs.hpp"
#include "explain/effort.hpp"
#include "explain/hints/observation.hpp"
#include "explain/trace/tracer.hpp"

namespace judge::explain {

// Traces the example, and holds that against a few other inputs and the reference solution. No
// hidden test is among them.
std::vector<TraceClue> search_for_clues(const Tracer& tracer, const Language& language,
                                        Inputs& inputs, const engine::TestRun& example,
                                        std::span<const Observation> observations,
                                        const Effort& effort);

// From the first test of a lab that fails, unless that is hidden.
std::vector<TraceClue> search_for_clues_in_lab(Revision& revision, const Source& solution,
                                               const Result& result, const Effort& effort);

}  // namespace judge::explain
