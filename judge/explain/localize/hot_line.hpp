#pragma once

#include "explain/localize/switched_build.hpp"

namespace judge::explain {

// The line that stands out in a short run on a slow input, if one does.
std::optional<Suspect> hot_line(const EditableSource& editable, const SwitchedBuild& counter,
                                const engine::TestCase& input, const Effort& effort);

}  // namespace judge::explain
