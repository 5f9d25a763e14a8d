#include "worker/pacing.hpp"

#include <condition_variable>

namespace judge::worker {
namespace {

// Tests that take less than this in all are not worth putting off.
constexpr Duration kQuickTests = 500ms;
constexpr Duration kLongestSamples = 2s;
constexpr size_t kTestsForAnEstimate = 2;

}  // namespace

Pacing::Pacing(const std::stop_token& stop, std::function<void()> lend_place)
    : lend_place_(std::move(lend_place)), pass_on_stop_(stop, [this] { stop_.request_stop(); }) {}

engine::JudgeOptions Pacing::options() {
    return {.stop = stop_.get_token(), .before_test = [this](const Problem& problem, size_t test) {
                // The first is not weighed: in many labs, it includes the run of all the others.
                if (test == 0) {
                    first_start_ = Clock::now();
                } else if (lend_place_) {
                    lend_if_long();
                } else {
                    stop_if_long(problem, test);
                }
            }};
}

Duration Pacing::spent() const {
    return std::chrono::ceil<Duration>(Clock::now() - start_);
}

void Pacing::lend_if_long() {
    const Clock::time_point now = Clock::now();
    if (!tests_start_) {
        tests_start_ = now;
    } else if (now - *tests_start_ >= kQuickTests) {
        lend_place_();
        tests_start_ = Clock::now();
        start_ += *tests_start_ - now;
    }
}

void Pacing::stop_if_long(const Problem& problem, size_t test) {
    if (problem.groups[problem.tests[test].group].name == problem::kSampleGroup) {
        if (Clock::now() - first_start_ > kLongestSamples) {
            stop_.request_stop();
        }
        return;
    }
    if (!tests_start_) {
        tests_start_ = Clock::now();
        timer_ = std::jthread([this](const std::stop_token& is_over) {
            std::mutex mutex;
            std::unique_lock lock(mutex);
            if (!std::condition_variable_any().wait_for(lock, is_over, kQuickTests,
                                                        [&] { return is_over.stop_requested(); })) {
                stop_.request_stop();
            }
        });
    } else if (tests_begun_ >= kTestsForAnEstimate &&
               (Clock::now() - *tests_start_) / tests_begun_ * (problem.tests.size() - test) >
                   2 * kQuickTests) {
        stop_.request_stop();  // now, since all that it does until the timer ends is lost
    }
    ++tests_begun_;
}

}  // namespace judge::worker
