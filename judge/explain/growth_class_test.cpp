#include <gtest/gtest.h>

#include <cmath>

#include "explain/growth.hpp"

namespace judge {
namespace {

constexpr Bytes kTinyInput = 50;

// Points at sizes that grow by `factor`, up to the first that passes a 2 s limit.
std::string_view class_of(const std::function<double(double)>& seconds, double factor) {
    std::vector<GrowthPoint> points;
    for (double size = 20; points.empty() || !points.back().over_limit; size *= factor) {
        const double time = 0.001 + seconds(size) * (points.size() % 2 == 0 ? 1.15 : 0.9);
        points.push_back({.input_size = static_cast<Bytes>(size),
                          .cpu = from_seconds(std::min(time, 2.5)),
                          .over_limit = time > 2});
    }
    return code_of(classify_growth(points, Growth::Measure::kTime, kTinyInput));
}

TEST(GrowthClass, NamesTheUsualCurvesThroughNoise) {
    EXPECT_EQ(class_of([](double n) { return n * 2e-6; }, 2), "linear");
    EXPECT_EQ(class_of([](double n) { return n * n * 1e-9; }, 2), "quadratic");
    EXPECT_EQ(class_of([](double n) { return std::pow(1.2, n) * 1e-8; }, 1.15), "exponential");
    EXPECT_EQ(class_of([](double) { return 99; }, 2), "stuck");
}

TEST(GrowthClass, SaysUnclearWhenItIs) {
    EXPECT_EQ(class_of([](double n) { return std::pow(n, 1.5) * 1e-8; }, 2), "unclear");
    EXPECT_EQ(class_of([](double n) { return n * n * n * 1e-9; }, 1.5), "unclear");
    // Endless loops that only larger inputs reach.
    EXPECT_EQ(class_of([](double n) { return n > 300 ? 99 : 0; }, 1.2), "unclear");
    EXPECT_EQ(class_of([](double n) { return n > 1e6 ? 99 : n * 5e-8; }, 2), "unclear");
}

}  // namespace
}  // namespace judge
