#pragma once

#include "explain/explanation.hpp"

namespace judge::explain {

// A hint in the making: what the evidence shows, apart from what may have caused it.
struct Observation {
    Hint seen;
    Text supposed;                 // may be empty
    std::vector<FaultKind> kinds;  // of the suspects that agree with the supposed cause
    // Of a habit that is seen in the source, and may or may not be what makes the program fail.
    std::string file;
    size_t line = 0;
};

}  // namespace judge::explain
