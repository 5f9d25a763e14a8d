#pragma once

#include "engine/engine.hpp"
#include "problem/problem.hpp"

// The time limit of a problem that states none, and leaves it to the machine that judges.

namespace judge::engine {

// Fills in a time limit that was measured before. It stays zero if none was.
void recall_time_limit(const Cache& cache, Problem& problem);

// Measures it if need be. Throws a JudgeError if there is nothing to derive it from.
Problem settle_time_limit(Engine& engine, Problem problem);

Duration time_limit_by(const problem::TimeRule& rule, Duration slowest);

}  // namespace judge::engine
