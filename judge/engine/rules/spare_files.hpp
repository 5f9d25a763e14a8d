#pragma once

#include "engine/rules/rules.hpp"

namespace judge::engine {

// As broken_rules(), but a scratch file beside the program breaks nothing: if the program builds
// and keeps the rules without the files that it does not name, `program` becomes that build.
Text hold_to_rules(Engine& engine, const Problem& problem, compile::Program& program,
                   const Source& solution);

}  // namespace judge::engine
