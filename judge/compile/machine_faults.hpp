#pragma once

// Tells a compiler that the machine let down from one that refused its source.

#include <functional>

#include "sandbox/request.hpp"

namespace judge {

// Whether a compiler that failed speaks of a lack of disk, memory or the like. That proves nothing,
// since a source can make it say anything.
bool blames_machine(const Facts& facts);

// Calls `compile`, and once more if it blames the machine. Throws a JudgeError if there is evidence
// against the machine that no source can forge.
Facts compile_fairly(const std::function<Facts()>& compile);

}  // namespace judge
