#pragma once

#include <map>
#include <mutex>

#include "engine/judge.hpp"

namespace judge::engine {

// Judges tests side by side, with the result of judging them one by one: a group ends at its first
// failure in test order, and the runs after that one are called off.
class Schedule {
public:
    using Attempt = std::function<TestRun(size_t test, const std::stop_token& stop)>;

    Schedule(const Problem& problem, const JudgeOptions& options);

    // Fills in the tests, the first failure, and the evidence of that and of the first visible one.
    void run(const Attempt& attempt, Result& result);

private:
    bool is_skipped(size_t test) const;
    std::optional<std::stop_token> begin(size_t test);
    void finish(size_t test, std::optional<TestRun> test_run, Result& result);
    void report_in_order(Result& result);
    void call_off_all();

    const Problem& problem_;
    const JudgeOptions& options_;
    std::mutex mutex_;
    std::vector<size_t> first_failure_;  // of each group
    std::map<size_t, std::stop_source> running_;
    std::map<size_t, TestRun> waiting_;  // for the tests before them to be reported
    bool has_failed_visibly_ = false;
};

}  // namespace judge::engine
