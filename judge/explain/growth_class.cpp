#include <algorithm>
#include <cmath>

#include "explain/growth.hpp"

namespace judge {
namespace {

// Below these, above what an empty run takes, a reading is mostly noise.
constexpr double kLeastSeconds = 0.004;
constexpr double kLeastBytes = kMiB;

constexpr size_t kLeastPointsForFit = 3;
constexpr double kLeastSpan = 3;
constexpr double kLargestScatter = 0.5;  // of a logarithm: a factor of about 1.6
// No power of the size that a student writes by mistake is this high.
constexpr double kExponentialPower = 3.5;
// Exponential work passes any limit long before inputs are this large.
constexpr Bytes kLargestForExponential = 64 * kKiB;

// Logarithms, in which a power of the size is a straight line.
struct LogPoint {
    double size;
    double cost;
};

struct Line {
    double slope;
    double offset;

    double at(double size) const { return offset + slope * size; }
};

Line fit_line(const std::vector<LogPoint>& points) {
    LogPoint mean{};
    for (const LogPoint& point : points) {
        mean.size += point.size / static_cast<double>(points.size());
        mean.cost += point.cost / static_cast<double>(points.size());
    }
    double covariance = 0;
    double variance = 0;
    for (const LogPoint& point : points) {
        covariance += (point.size - mean.size) * (point.cost - mean.cost);
        variance += (point.size - mean.size) * (point.size - mean.size);
    }
    return {covariance / variance, mean.cost - covariance / variance * mean.size};
}

Growth::Class polynomial_class(const std::vector<LogPoint>& finished, LogPoint stopped) {
    if (finished.size() < kLeastPointsForFit ||
        finished.back().size - finished.front().size < std::log(kLeastSpan)) {
        return Growth::Class::kUnclear;
    }
    const Line line = fit_line(finished);
    const bool is_straight = std::ranges::all_of(finished, [&](const LogPoint& point) {
        return std::abs(point.cost - line.at(point.size)) <= kLargestScatter;
    });
    // The line must also account for the run that was stopped, or something else happened there.
    if (!is_straight || line.at(stopped.size) < stopped.cost - 2 * kLargestScatter) {
        return Growth::Class::kUnclear;
    }
    return std::abs(line.slope - 1) <= 0.3    ? Growth::Class::kLinear
           : std::abs(line.slope - 2) <= 0.35 ? Growth::Class::kQuadratic
                                              : Growth::Class::kUnclear;
}

}  // namespace

Growth::Class classify_growth(const std::vector<GrowthPoint>& points, Growth::Measure measure,
                              Bytes tiny) {
    const auto stopped = std::ranges::find(points, true, &GrowthPoint::over_limit);
    if (stopped == points.end()) {
        return Growth::Class::kUnclear;
    }
    if (stopped->input_size <= tiny) {
        return Growth::Class::kStuck;
    }
    const bool is_time = measure == Growth::Measure::kTime;
    const auto cost = [&](const GrowthPoint& point) {
        return is_time ? to_seconds(point.cpu) : static_cast<double>(point.memory);
    };
    const double least = cost(std::ranges::min(points, {}, cost));
    const double noise = is_time ? std::max(kLeastSeconds, least / 2) : kLeastBytes;
    const auto to_log = [&](const GrowthPoint& point) {
        return LogPoint{std::log(static_cast<double>(point.input_size)),
                        std::log(std::max(cost(point) - least, noise))};
    };
    std::vector<LogPoint> finished;
    for (auto point = points.begin(); point != stopped; ++point) {
        if (cost(*point) - least >= noise) {
            finished.push_back(to_log(*point));
        }
    }
    // With nothing between no time and all of it, an endless loop would look the same.
    if (finished.empty()) {
        return Growth::Class::kUnclear;
    }
    const LogPoint last = to_log(*stopped);
    const Growth::Class polynomial = polynomial_class(finished, last);
    const bool is_steep = last.cost - finished.front().cost >=
                          kExponentialPower * (last.size - finished.front().size);
    return polynomial == Growth::Class::kUnclear && is_steep &&
                   stopped->input_size <= kLargestForExponential
               ? Growth::Class::kExponential
               : polynomial;
}

std::string_view code_of(Growth::Class kind) {
    constexpr std::string_view kCodes[] = {"exponential", "quadratic", "linear", "stuck",
                                           "unclear"};
    return kCodes[static_cast<size_t>(kind)];
}

}  // namespace judge
