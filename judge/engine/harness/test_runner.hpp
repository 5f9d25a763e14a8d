#pragma once

#include <stop_token>

#include "engine/test_set.hpp"

namespace judge::engine {

class Revision;

// One program facing one problem's tests. Any number of threads may use it.
class TestRunner {
public:
    TestRunner(Revision& revision, compile::Program program, bool reuse_results);

    // These throw for a fault of the judge or the problem.
    TestRun attempt(size_t test, const std::stop_token& stop = {});
    // On any input, such as one that is not yet a test. `time` replaces the problem's time limit.
    TestRun attempt(const TestCase& data, const std::stop_token& stop = {},
                    std::optional<Duration> time = {});

    const compile::Program& program() const { return program_; }

private:
    TestRun with_memory_check(TestRun test_run, const TestCase& data, const std::stop_token& stop);

    Revision& revision_;
    const Problem& problem_;
    compile::Program program_;
    std::unique_ptr<Session> session_;
    ResultCache results_;
    Memo<int, std::optional<compile::Program>> for_memory_check_;
};

}  // namespace judge::engine
