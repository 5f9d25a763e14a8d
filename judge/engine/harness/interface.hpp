#pragma once

#include "engine/harness/drivers.hpp"

namespace judge::engine {

// Says which name or signature the driver needs, and `solution` does not have. `model` has them
// all: a starter, or a known solution. `messages` are those of the failed build or run. Empty
// unless they mention such a name.
Text interface_fault(const Source& solution, const Source& model, const Driver& driver,
                     std::string_view messages);

}  // namespace judge::engine
