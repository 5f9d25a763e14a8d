#pragma once

#include "explain/explanation.hpp"
#include "explain/subject.hpp"

namespace judge {

// What to look for.
struct SearchGoal {
    std::optional<Verdict> verdict;  // any failure will do if there is none
    std::optional<size_t> test;      // one that the program fails, and that may be shown
};

// A slow input on the way to a counterexample, and how the program did on it under the real limits.
struct SlowInput {
    Blob input;
    std::optional<TestResult> result;
};

struct SearchResult {
    std::optional<Counterexample> counterexample;  // with no picture yet
    std::vector<SlowInput> trail;                  // after a passed limit; the smallest first
    Text note;  // why there is no counterexample, or what the problem lacks for a better one
};

// Searches generated inputs from small to large, and shrinks what fails.
SearchResult find_counterexample(const Subject& subject, const SearchGoal& goal,
                                 const Effort& effort);

}  // namespace judge
