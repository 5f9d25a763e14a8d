#pragma once

#include "engine/revision.hpp"

namespace judge::engine {

// The first fault for which `next` would give JE, by Revision::fault_of(). A test is passed over if
// `last` has it too, with the same programs. Empty if there is none.
Text fault_since(Revision& last, Revision& next);

}  // namespace judge::engine
