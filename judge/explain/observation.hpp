#pragma once

#include "explain/explanation.hpp"

namespace judge {

// A hint in the making: what the evidence shows, apart from what may have caused it.
struct Observation {
    Hint seen;
    Text supposed;                   // may be empty
    std::vector<std::string> kinds;  // of the suspects that agree with the supposed cause
};

}  // namespace judge
