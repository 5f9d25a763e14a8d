#pragma once

#include <stop_token>

#include "grade/test_store.hpp"

namespace judge {

struct Trial {
    TestResult result;
    std::optional<Evidence> evidence;  // absent if the result was reused
};

// Runs a program under a problem's limits, and again if it misses the time limit narrowly. The
// verdict AC means only that it ended well: nothing has looked at the output.
Trial run_solution(Engine& engine, const Program& program, const ProblemLimits& limits,
                   const Blob& input, const std::stop_token& stop = {});

// One program facing one problem's tests. Any number of threads may use it.
class Contestant {
public:
    Contestant(Engine& engine, const Problem& problem, Tools& tools, TestStore& tests,
               Program program, bool reuse_results);

    // These throw for a fault of the judge or the problem.
    Trial attempt(size_t test, const std::stop_token& stop = {});
    // On any input, such as one that is not yet a test. `time` replaces the problem's time limit.
    Trial attempt(const TestData& data, const std::stop_token& stop = {},
                  std::optional<Duration> time = {});

    const Program& program() const { return program_; }

private:
    Engine& engine_;
    const Problem& problem_;
    Tools& tools_;
    TestStore& tests_;
    Program program_;
    Ledger ledger_;
};

}  // namespace judge
