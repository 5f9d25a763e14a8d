#include "engine/schedule.hpp"

#include <gtest/gtest.h>

#include <random>
#include <thread>

#include "tests/support/process.hpp"

namespace judge::engine {
namespace {

Problem problem_of(size_t groups, size_t tests_each) {
    Problem problem{.groups = std::vector<problem::Group>(groups)};
    for (size_t test = 0; test < groups * tests_each; ++test) {
        problem.tests.push_back({.name = std::to_string(test), .group = test / tests_each});
    }
    return problem;
}

TEST(Schedule, GivesTheSerialResultWhicheverTestEndsFirst) {
    const Problem problem = problem_of(3, 5);
    std::mt19937 random(3);
    for (int round = 0; round < 60; ++round) {
        std::vector<Verdict> verdicts;
        std::vector<Verdict> expected;
        std::vector<Duration> delays;
        for (size_t test = 0; test < problem.tests.size(); ++test) {
            verdicts.push_back(random() % 5 == 0 ? Verdict::kWA : Verdict::kAC);
            const bool goes_on = test % 5 == 0 || expected.back() == Verdict::kAC;
            expected.push_back(goes_on ? verdicts.back() : Verdict::kSkip);
            delays.emplace_back(random() % 500);
        }
        std::vector<Verdict> reported;
        const JudgeOptions options{
            .jobs = 4, .listener = [&](const Event& e) { reported.push_back(e.test->verdict); }};
        const auto attempt = [&](size_t test, const std::stop_token&) {
            std::this_thread::sleep_for(delays[test]);
            return TestRun{{.verdict = verdicts[test]}};
        };
        Result result;
        Schedule(problem, options).run(attempt, result);
        ASSERT_EQ(reported, expected);
        const auto first = std::ranges::find(expected, Verdict::kWA) - expected.begin();
        ASSERT_EQ(result.first_failure.value_or(expected.size()), static_cast<size_t>(first));
    }
}

TEST(Schedule, CallsOffALaterTestOfAFailedGroup) {
    std::atomic<bool> started = false;
    bool called_off = false;
    const auto attempt = [&](size_t test, const std::stop_token& stop) {
        if (test == 1) {
            started = true;
            called_off = tests::eventually([&] { return stop.stop_requested(); });
            throw Interrupted();
        }
        tests::eventually([&] { return started.load(); });
        return TestRun{{.verdict = Verdict::kRE}};
    };
    Result result;
    Schedule(problem_of(1, 2), {.jobs = 2}).run(attempt, result);
    EXPECT_TRUE(called_off);
    EXPECT_EQ(result.tests.at(1).verdict, Verdict::kSkip);
}

TEST(Schedule, AFaultOutranksAnEarlierFailure) {
    const auto attempt = [](size_t test, const std::stop_token&) {
        return TestRun{{.verdict = test == 0 ? Verdict::kWA : Verdict::kJE}};
    };
    Result result;
    Schedule(problem_of(3, 1), {}).run(attempt, result);
    EXPECT_EQ(result.first_failure, 1U);
}

}  // namespace
}  // namespace judge::engine
