#pragma once

// What a package leaves to the machine that judges it: the time limit, and the reference solution.

#include "engine/engine.hpp"
#include "problem/problem.hpp"

namespace judge {

// Fills in a time limit that was measured before. It stays zero if none was.
void recall_time_limit(const Cache& cache, Problem& problem);

// The names and the content of a file, or of all that a folder holds.
void hash_tree(const fs::path& path, Hasher& hasher);

Duration time_limit_by(const TimeRule& rule, Duration slowest);

// Any other problem comes back as it is. Throws a JudgeError if the package uses a feature that is
// not supported, or if there is nothing to derive its time limit from.
Problem ready_for_judging(Engine& engine, Problem problem);

}  // namespace judge
