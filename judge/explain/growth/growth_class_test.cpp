#include <gtest/gtest.h>

#include <cmath>

#include "explain/growth/growth.hpp"

namespace judge::explain {
namespace {

// Points at sizes that grow by `factor`, up to the first that passes a 2 s limit.
std::string_view class_of(const std::function<double(double)>& seconds, double factor) {
    std::vector<GrowthPoint> points;
    for (double size = 20; points.empty() || !points.back().over_limit; size *= factor) {
        const double time = 0.001 + seconds(size) * (points.size() % 2 == 0 ? 1.15 : 0.9);
        points.push_back({.input_size = static_cast<Bytes>(size),
                          .cpu = from_seconds(std::min(time, 2.5)),
                          .over_limit = time > 2});
    }
    return code_of(classify_growth(points, Growth::Measure::kTime));
}

TEST(GrowthClass, NamesTheUsualCurvesThroughNoise) {
    EXPECT_EQ(class_of([](double n) { return n * 2e-6; }, 2), "linear");
    EXPECT_EQ(class_of([](double n) { return n * n * 1e-9; }, 2), "quadratic");
    EXPECT_EQ(class_of([](double n) { return std::pow(1.2, n) * 1e-8; }, 1.15), "exponential");
}

TEST(GrowthClass, SaysUnclearWhenItIs) {
    EXPECT_EQ(class_of([](double n) { return std::pow(n, 1.5) * 1e-8; }, 2), "unclear");
    EXPECT_EQ(class_of([](double n) { return n * n * n * 1e-9; }, 1.5), "unclear");
    // Endless loops that only larger inputs reach.
    EXPECT_EQ(class_of([](double n) { return n > 300 ? 99 : 0; }, 1.2), "unclear");
    EXPECT_EQ(class_of([](double n) { return n > 1e6 ? 99 : n * 5e-8; }, 2), "unclear");
}

TEST(GrowthClass, StepsShowASlowMethodButNeverALinearOne) {
    const auto by_steps = [](const std::function<double(double)>& steps, double factor) {
        std::vector<CountedPoint> points;
        for (double size = 20; steps(size) < 1e8; size *= factor) {
            points.push_back({static_cast<Bytes>(size), static_cast<std::int64_t>(steps(size))});
        }
        return code_of(classify_steps(points));
    };
    EXPECT_EQ(by_steps([](double n) { return 3 * n + n * n / 50; }, 2), "quadratic");
    EXPECT_EQ(by_steps([](double n) { return std::pow(1.2, n); }, 1.15), "exponential");
    EXPECT_EQ(by_steps([](double n) { return 40 * n; }, 2), "unclear");
}

}  // namespace
}  // namespace judge::explain
