#pragma once

#include <thread>

#include "engine/judge.hpp"

namespace judge::worker {

// Keeps one submission's large tests from delaying the first news of others. A job that proves long
// lends its place between tests. A guest in that place compiles and runs the samples, and is then
// stopped unless the rest is quick; it starts again when it has a place of its own.
class Pacing {
public:
    // A guest has no `lend_place`.
    Pacing(const std::stop_token& stop, std::function<void()> lend_place);

    // Good for as long as this lives.
    engine::JudgeOptions options();
    // Since it was made, less the time of its guests.
    Duration spent() const;

private:
    using Clock = std::chrono::steady_clock;

    void lend_if_long();
    void stop_if_long(const Problem& problem, size_t test);

    const std::function<void()> lend_place_;
    std::stop_source stop_;
    const std::stop_callback<std::function<void()>> pass_on_stop_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point first_start_;
    std::optional<Clock::time_point> tests_start_;  // after the first, and a guest's samples
    size_t tests_begun_ = 0;
    std::jthread timer_;
};

}  // namespace judge::worker
