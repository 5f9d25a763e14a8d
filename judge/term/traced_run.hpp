#pragma once

#include "explain/explanation.hpp"
#include "explain/trace/trace.hpp"

namespace judge::term {

// A trace, with what it ran on and what is wrong in it. Its stored form holds only the recording of
// the trace.
struct TracedRun {
    enum class Origin { kTest, kCounterexample, kOwnInput };

    explain::Trace trace;  // it has no steps if there is a fault
    Origin origin = Origin::kOwnInput;
    std::string test;  // that it ran on, or that the counterexample was made from
    problem::Args args;
    bool is_of_visible_tests = false;     // the counterexample was found without the hidden ones
    std::vector<std::string> unit_tests;  // of a lab, those that were built

    std::optional<Verdict> verdict;  // of the plain run, if anything judged that
    Text message;                    // on its verdict
    std::optional<std::string> expected;
    bool takes_others = false;  // that need not be the only right answer
    // An offset in the trace's output. It is the size of that if the output ends too soon.
    std::optional<Bytes> first_wrong;
    std::vector<explain::Hint> clues;

    Text fault;  // why there is no trace
};

}  // namespace judge::term
