#pragma once

#include "engine/revision.hpp"
#include "explain/effort.hpp"
#include "explain/explanation.hpp"

namespace judge::explain {

// Makes the checked build now, for locate_crash() to find in the cache.
void prepare_to_locate_crash(Engine& engine, const Source& source);

// The student's line at which a failing run goes wrong: from a checked build where the language has
// one, else from the trace in its error output. Empty if nothing is found.
std::optional<Crash> locate_crash(Revision& revision, const Source& source,
                                  const engine::TestCase& test, const std::string& error_output,
                                  const Effort& effort);

// The same for a lab's test. All its words come from `program`, or a checked build of its source.
std::optional<Crash> locate_crash_in_lab(Revision& revision, const Source& solution,
                                         const compile::Program& program, size_t test,
                                         const Effort& effort);

}  // namespace judge::explain
