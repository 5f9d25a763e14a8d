#pragma once

#include "engine/revision.hpp"

// Does a known solution earn what it declares?

namespace judge::engine {

// Judges it on as many tests as its expectation needs. Throws a UserError or MissingToolchain if it
// cannot be judged here.
Result judge_known_solution(Revision& revision, const problem::KnownSolution& solution,
                            unsigned jobs);

// Empty if the result is as expected.
Text surprise_in(const Problem& problem, const problem::Expectation& expected,
                 const Result& result);

}  // namespace judge::engine
