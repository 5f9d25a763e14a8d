#pragma once

#include <functional>
#include <stop_token>

#include "engine/revision.hpp"

namespace judge::engine {

struct Event {
    enum class Kind { kCompiling, kTesting, kTestJudged };
    Kind kind = Kind::kCompiling;
    size_t done = 0;
    size_t total = 0;
    const TestResult* test = nullptr;  // for kTestJudged, which comes in test order, SKIP included
};

// Called by one thread at a time, though not always the same one.
using Listener = std::function<void(const Event&)>;

struct JudgeOptions {
    unsigned jobs = 1;
    Listener listener;
    std::stop_token stop;     // makes judge_solution() throw Interrupted
    bool every_test = false;  // no group ends at its first failure
    // For each test that is not skipped. No lock is held, so it may take long.
    std::function<void(const Problem&, size_t test)> before_test;
};

// Empty unless there are no tests, or a group would hand out its points for none.
Text lack_of_tests(const Problem& problem);
bool has_test_limits(const Problem& problem);

// Compiles a solution and judges it on every test. A fault of the judge or the problem comes back
// as the verdict JE; only MissingToolchain, for the source's own language, is thrown.
Result judge_solution(Revision& revision, const Source& source, const JudgeOptions& options = {});

}  // namespace judge::engine
