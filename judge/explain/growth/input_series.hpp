#pragma once

// Growing inputs of one family, on which a slow program can be measured.

#include "explain/counterexample/subject.hpp"
#include "explain/localize/switched_build.hpp"

namespace judge::explain {

// Both give the smallest first. Of several inputs they take the costliest: by counted work if there
// is a `counter`, and else by the memory.

// The counterexample's own family shows the growth best, since the shape stays the same. `trail` is
// as in SearchResult.
std::vector<engine::TestCase> series_below(const Subject& subject,
                                           const std::vector<engine::TestCase>& trail,
                                           const SwitchedBuild* counter, const Effort& effort);
std::vector<engine::TestCase> generated_series(const Subject& subject, const SwitchedBuild* counter,
                                               const Effort& effort);

}  // namespace judge::explain
