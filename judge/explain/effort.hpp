#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

#include "base/text.hpp"
#include "base/units.hpp"

namespace judge::explain {

// How a piece of an explanation is to be worked out.
struct Effort {
    unsigned jobs = 1;
    // For each stage, such as a search or a shrinking. Work is bounded by counts first, so that it
    // comes out the same every time; the clock matters only for slow programs.
    Duration time = 10s;
    std::stop_token stop;  // makes the work throw Interrupted
    // Called by one thread at a time, with what is being done.
    std::function<void(const Text& activity)> on_progress;

    void report(const Text& activity) const {
        if (on_progress) {
            on_progress(activity);
        }
    }
};

class Deadline {
public:
    explicit Deadline(Duration time) : end_(std::chrono::steady_clock::now() + time) {}
    bool has_passed() const { return std::chrono::steady_clock::now() >= end_; }

private:
    std::chrono::steady_clock::time_point end_;
};

}  // namespace judge::explain
