#pragma once

#include <span>

#include "explain/counterexample/subject.hpp"
#include "explain/hints/observation.hpp"

namespace judge::explain {

// Of a program that was built and is not AC. `failure` is a whole run that the reader may see, with
// the result's verdict; null if there is none.
std::vector<Observation> observe(const Subject& subject, const Source& source, const Result& result,
                                 const engine::TestRun* failure, const Effort& effort);

// A supposed cause is kept unless the suspects contradict it.
std::vector<Hint> hints_from(std::span<const Observation> observations,
                             std::span<const Suspect> suspects);

}  // namespace judge::explain
