#pragma once

#include <stop_token>

#include "engine/test_set.hpp"

namespace judge::engine {

class Revision;

struct TestRun {
    TestResult result;
    std::optional<Evidence> evidence;  // absent if the result was reused
};

// Runs a program under a problem's limits, and again if it misses the time limit narrowly. The
// verdict AC means only that it ended well: nothing has looked at the output.
TestRun run_solution(Engine& engine, const compile::Program& program,
                     const problem::ProblemLimits& limits, const Blob& input,
                     const std::stop_token& stop = {});

// One program facing one problem's tests. Any number of threads may use it.
class TestRunner {
public:
    TestRunner(Revision& revision, compile::Program program, bool reuse_results);

    // These throw for a fault of the judge or the problem.
    TestRun attempt(size_t test, const std::stop_token& stop = {});
    // On any input, such as one that is not yet a test. `time` replaces the problem's time limit.
    TestRun attempt(const TestData& data, const std::stop_token& stop = {},
                    std::optional<Duration> time = {});

    const compile::Program& program() const { return program_; }

private:
    void check_memory(const TestData& data, const std::stop_token& stop, TestResult& result);

    Revision& revision_;
    const Problem& problem_;
    compile::Program program_;
    ResultCache results_;
    Memo<int, std::optional<compile::Program>> for_memory_check_;
};

}  // namespace judge::engine
