#pragma once

// Tells a compiler that the machine let down from one that refused its source.

#include <functional>

#include "sandbox/request.hpp"

namespace judge::compile {

// Whether a compiler that failed speaks of a lack of disk, memory or the like. That proves nothing,
// since a source can make it say anything.
bool blames_machine(const sandbox::Facts& facts);

// Calls `compile`, and once more if it blames the machine. Throws a JudgeError if there is evidence
// against the machine that no source can forge.
sandbox::Facts compile_fairly(const std::function<sandbox::Facts()>& compile);

}  // namespace judge::compile
