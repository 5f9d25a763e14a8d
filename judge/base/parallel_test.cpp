#include "base/parallel.hpp"

#include <gtest/gtest.h>

#include <atomic>

#include "tests/support/process.hpp"

namespace judge {
namespace {

TEST(ParallelFor, CallsEachIndexOnce) {
    for (const unsigned jobs : {0U, 1U, 8U}) {
        std::vector<int> calls(100);
        parallel_for(calls.size(), jobs, [&](size_t i) { ++calls[i]; });
        EXPECT_EQ(calls, std::vector<int>(100, 1));
        parallel_for(0, jobs, [](size_t) { FAIL(); });
    }
}

TEST(ParallelFor, UsesExactlyTheJobsGiven) {
    std::atomic<int> started = 0;
    std::atomic<int> running = 0;
    parallel_for(30, 3, [&](size_t) {
        EXPECT_LE(++running, 3);
        ++started;
        EXPECT_TRUE(tests::eventually([&] { return started >= 3; }));
        --running;
    });
}

TEST(ParallelFor, AFailureStopsTheRestAndIsThrown) {
    for (const unsigned jobs : {1U, 4U}) {
        std::atomic<unsigned> calls = 0;
        const auto fail = [&](size_t) {
            ++calls;
            throw std::range_error("failed");
        };
        EXPECT_THROW(parallel_for(100, jobs, fail), std::range_error);
        EXPECT_LE(calls, jobs);
    }
}

TEST(Memo, WorksEachKeyOutOnce) {
    Memo<size_t, size_t> memo;
    std::atomic<int> computed = 0;
    parallel_for(200, 8, [&](size_t i) {
        const auto square = [&] {
            ++computed;
            return (i % 5) * (i % 5);
        };
        EXPECT_EQ(memo.get(i % 5, square), (i % 5) * (i % 5));
    });
    EXPECT_EQ(computed, 5);
}

TEST(Memo, AFailureIsNotRemembered) {
    Memo<int, int> memo;
    EXPECT_THROW(memo.get(1, []() -> int { throw std::range_error("failed"); }), std::range_error);
    EXPECT_EQ(memo.get(1, [] { return 7; }), 7);
}

}  // namespace
}  // namespace judge
