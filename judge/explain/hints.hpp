#pragma once

#include <span>

#include "explain/explanation.hpp"
#include "explain/subject.hpp"

namespace judge {

// A hint in the making: what the evidence shows, apart from what may have caused it.
struct Observation {
    Hint seen;
    Text supposed;                   // may be empty
    std::vector<std::string> kinds;  // of the suspects that agree with the supposed cause
};

// Of a program that was built and is not AC. `failure` is a whole run that the reader may see, with
// the result's verdict; null if there is none.
std::vector<Observation> observe(const Subject& subject, const Source& source, const Result& result,
                                 const Evidence* failure, const Effort& effort);

// A supposed cause is kept unless the suspects contradict it.
std::vector<Hint> hints_from(std::span<const Observation> observations,
                             std::span<const Suspect> suspects);

}  // namespace judge
