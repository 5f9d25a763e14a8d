#pragma once

#include "compile/source.hpp"
#include "engine/harness/harness.hpp"
#include "explain/hints/observation.hpp"

namespace judge::explain {

// What the problem gives a program, in any of its tests.
struct Setting {
    bool has_driver = false;
    bool has_arguments = false;
    bool has_files = false;  // to read or to write, or arguments that may name some
    std::span<const NamedBlob> common_files;
};

// What a program that was built does that works on a student's own computer, or only seems to, and
// that fits how it failed. `failure` may be null.
std::vector<Observation> observe_habits(const Source& source, const Setting& setting,
                                        Verdict verdict, const engine::TestRun* failure);

// For a program that does not compile because it is in another language.
std::optional<Hint> other_language(const Source& source);

}  // namespace judge::explain
