#pragma once

#include "engine/revision.hpp"

namespace judge::explain {

// The tests that a generated input may be put into, as their stdin. The first is bare if some test
// is only stdin and stdout. The others are visible tests, whose arguments and files are no secret.
// None if the tests differ in how their output is compared: a new input could be of either kind.
std::vector<engine::TestCase> frames_for_inputs(Revision& revision);

// The name of the visible test whose arguments and files it has. Empty if it is bare.
std::string test_of_frame(Revision& revision, const engine::TestCase& framed);

// Whether a reader is shown all that it gives, and the reference's status can show that a variant
// of it is invalid.
bool can_vary_command(const engine::TestCase& test);

}  // namespace judge::explain
