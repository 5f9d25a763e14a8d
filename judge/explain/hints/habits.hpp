#pragma once

#include "compile/source.hpp"
#include "explain/hints/observation.hpp"

namespace judge::explain {

// What a program that was built does that works on a student's own computer, or only seems to, and
// that fits how it failed. `failure` may be null.
std::vector<Observation> observe_habits(const Source& source, bool has_driver, Verdict verdict,
                                        const engine::Evidence* failure);

// For a program that does not compile because it is in another language.
std::optional<Hint> other_language(const Source& source);

}  // namespace judge::explain
