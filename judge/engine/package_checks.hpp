#pragma once

// The part of `judge all` that follows a package's own rules.

#include "engine/verify.hpp"

namespace judge {

// Empty if the result is what the solution's folder, tag and submissions.yaml declare.
Text surprise_in_package(const Problem& problem, const KnownSolution& solution,
                         const Result& result);

// Judges it on as many tests as its rules need. Throws a UserError or MissingToolchain with the
// reason for which it must be skipped.
Result grade_package_solution(Revision& revision, const KnownSolution& solution, unsigned jobs);

// Tries the validators on invalid_input/ and the like, and lists what was left out.
void check_validators(Revision& revision, ProblemCheck& check);

}  // namespace judge
