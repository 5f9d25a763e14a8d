#pragma once

#include "explain/effort.hpp"
#include "explain/explanation.hpp"
#include "explain/inputs.hpp"

namespace judge {

// What to look for.
struct Quarry {
    Program program;
    std::optional<Verdict> verdict;  // any failure will do if there is none
    // A test that it fails, to shrink if no small generated input does.
    std::optional<size_t> test;
    Duration start_up{};  // its least CPU time on any test
};

struct Catch {
    std::optional<Counterexample> counterexample;  // with no picture yet
    size_t inputs_tried = 0;
};

// Searches generated inputs from small to large, and shrinks the first that fails.
Catch hunt(Inputs& inputs, const Quarry& quarry, const Effort& effort);

}  // namespace judge
