#pragma once

// `check_memory`: a second run of each test, under AddressSanitizer. The first keeps the limits.

#include "engine/engine.hpp"
#include "engine/test_case.hpp"

namespace judge::engine {

class Revision;

// Empty for a language that manages its memory. A JudgeError if the machine cannot build it.
std::optional<compile::Program> build_for_memory_check(Engine& engine, Source source);

// The leak or the bad access, in words. Empty if there is none.
Text memory_fault(Revision& revision, const compile::Program& checked, const TestCase& test,
                  const std::stop_token& stop);

}  // namespace judge::engine
