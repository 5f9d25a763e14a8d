#pragma once

#include "author/mutants.hpp"

namespace judge::author {

// Searches for inputs that tell the survivors from the reference solution, and picks few that do
// for all. It notes in each mutant what was found.
std::vector<Proposal> propose_tests(const Baseline& baseline, MutantTrials& trials);

}  // namespace judge::author
