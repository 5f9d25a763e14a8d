#pragma once

#include "engine/verify.hpp"

namespace judge::engine {

// Tries the validators on invalid_input/ and the like, and lists what was left out.
void check_validators(Revision& revision, ProblemCheck& check);

}  // namespace judge::engine
