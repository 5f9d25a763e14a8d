#include <algorithm>
#include <cmath>

#include "explain/growth/growth.hpp"

namespace judge::explain {
namespace {

// Below these, above what an empty run takes, a reading is mostly noise.
constexpr double kLeastSeconds = 0.004;
constexpr double kLeastBytes = kMiB;
constexpr std::int64_t kLeastSteps = 200;
constexpr std::int64_t kLeastStepsPerByte = 8;

constexpr size_t kLeastPointsForFit = 3;
constexpr double kLeastSpan = 3;
constexpr double kLargestScatter = 0.5;  // of a logarithm: a factor of about 1.6
// No power of the size that a student writes by mistake is this high.
constexpr double kExponentialPower = 3.5;
constexpr double kLeastExponentialRise = 20;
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

Growth::Class polynomial_class(const std::vector<LogPoint>& finished,
                               const std::optional<LogPoint>& stopped) {
    if (finished.size() < kLeastPointsForFit ||
        finished.back().size - finished.front().size < std::log(kLeastSpan)) {
        return Growth::Class::kUnclear;
    }
    const Line line = fit_line(finished);
    const bool is_straight = std::ranges::all_of(finished, [&](const LogPoint& point) {
        return std::abs(point.cost - line.at(point.size)) <= kLargestScatter;
    });
    // The line must also account for the run that was stopped, or something else happened there.
    if (!is_straight || (stopped && line.at(stopped->size) < stopped->cost - 2 * kLargestScatter)) {
        return Growth::Class::kUnclear;
    }
    // Linear work explains a passed limit only if it reaches it.
    return std::abs(line.slope - 1) <= 0.3 && stopped ? Growth::Class::kLinear
           : std::abs(line.slope - 2) <= 0.35         ? Growth::Class::kQuadratic
                                                      : Growth::Class::kUnclear;
}

Growth::Class class_of_curve(const std::vector<LogPoint>& finished,
                             const std::optional<LogPoint>& stopped) {
    // With nothing between no time and all of it, an endless loop would look the same.
    if (finished.size() < (stopped ? 1 : kLeastPointsForFit)) {
        return Growth::Class::kUnclear;
    }
    const Growth::Class polynomial = polynomial_class(finished, stopped);
    const auto is_steep = [&](const LogPoint& later) {
        const double rise = later.cost - finished.front().cost;
        return rise >= kExponentialPower * (later.size - finished.front().size) &&
               rise >= std::log(kLeastExponentialRise) &&
               later.size <= std::log(kLargestForExponential);
    };
    return polynomial == Growth::Class::kUnclear &&
                   (std::ranges::any_of(finished, is_steep) || (stopped && is_steep(*stopped)))
               ? Growth::Class::kExponential
               : polynomial;
}

}  // namespace

Growth::Class classify_steps(const std::vector<CountedPoint>& points) {
    std::vector<LogPoint> counted;
    std::optional<LogPoint> at_least;
    for (const auto& [size, steps, is_lower_bound] : points) {
        const LogPoint point{std::log(static_cast<double>(size)),
                             std::log(static_cast<double>(steps))};
        if (is_lower_bound) {
            at_least = point;
        } else if (steps >= kLeastStepsPerByte * static_cast<std::int64_t>(size) &&
                   steps >= kLeastSteps) {
            counted.push_back(point);  // below that, reading the input is a good part of the work
        }
    }
    const Growth::Class kind = class_of_curve(counted, at_least);
    return kind == Growth::Class::kLinear ? Growth::Class::kUnclear : kind;
}

Growth::Class classify_growth(const std::vector<GrowthPoint>& points, Growth::Measure measure) {
    if (points.empty()) {
        return Growth::Class::kUnclear;
    }
    const auto stopped = std::ranges::find(points, true, &GrowthPoint::over_limit);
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
    return class_of_curve(finished,
                          stopped == points.end() ? std::nullopt : std::optional(to_log(*stopped)));
}

std::string_view code_of(Growth::Class kind) {
    constexpr std::string_view kCodes[] = {"exponential", "quadratic", "linear", "stuck",
                                           "unclear"};
    return kCodes[static_cast<size_t>(kind)];
}

}  // namespace judge::explain
