#pragma once

#include "explain/counterexample/subject.hpp"
#include "explain/explanation.hpp"

namespace judge::explain {

// What to look for.
struct SearchGoal {
    std::optional<Verdict> verdict;   // any failure will do if there is none
    std::optional<size_t> test;       // one that the program fails, and that may be shown
    engine::TestResult failure;       // on that test
    std::vector<size_t> other_tests;  // which may be shown too, and may fail as well
};

struct SearchResult {
    std::optional<Counterexample> counterexample;  // with no picture yet
    engine::TestCase test;                         // the counterexample's
    // After a passed limit: inputs that are too slow for a brief run, from the smallest up to the
    // counterexample, and the run on that.
    std::vector<engine::TestCase> trail;
    engine::TestResult stopped;
    Text note;  // why there is no counterexample, or none that is smaller
};

// Shrinks the failing test, searches generated inputs from small to large, and shrinks what fails.
SearchResult find_counterexample(const Subject& subject, const SearchGoal& goal,
                                 const Effort& effort);

}  // namespace judge::explain
