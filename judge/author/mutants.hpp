#pragma once

#include "author/baseline.hpp"

namespace judge::author {

// Mutants that are one program, and that pass every test.
struct Survivor {
    compile::Program program;
    std::vector<size_t> mutants;
};

struct MutantTrials {
    std::vector<Mutant> mutants;
    std::vector<Survivor> survivors;  // in the order of the mutants
};

// Mutates the main file of the reference solution, and judges each mutant.
MutantTrials try_mutants(const Baseline& baseline);

}  // namespace judge::author
