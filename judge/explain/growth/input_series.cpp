#include "explain/growth/input_series.hpp"

namespace judge::explain {
namespace {

constexpr size_t kStepsDown = 6;
// A step may take off only a quarter, and a fit needs a threefold range of inputs that are counted.
constexpr size_t kQuickStepsDown = 5;
constexpr size_t kCandidatesLookedAt = 24;
constexpr size_t kCandidatesPerStep = 4;
constexpr size_t kLargestGeneratorSize = 1'000'000;
constexpr Allowance kChoiceAllowance{.steps = 30'000'000, .time = 60ms};

struct Measurement {
    engine::TestCase input;
    std::int64_t cost = -1;  // none if it is invalid
    bool is_slow = false;    // too much so to measure here
};

Measurement costliest(const Subject& subject, const std::vector<engine::TestCase>& inputs,
                      const SwitchedBuild* counter, const Effort& effort) {
    std::vector<Measurement> measurements(inputs.size() + 1);
    parallel_for(inputs.size(), effort.jobs, [&](size_t i) {
        if (counter != nullptr && subject.inputs().with_answer(inputs[i])) {
            const Profile profile = counter->profile(inputs[i], kChoiceAllowance, effort);
            measurements[i] = {inputs[i], profile.total.steps, profile.was_stopped};
        } else if (const std::optional<engine::TestRun> run =
                       subject.run_briefly(inputs[i], effort)) {
            const engine::TestResult& result = run->result;
            measurements[i] = {inputs[i],
                               static_cast<std::int64_t>(result.memory) + result.cpu / 1us,
                               result.verdict == Verdict::kTLE || result.verdict == Verdict::kMLE};
        }
    });
    return std::ranges::max(measurements, {}, [](const Measurement& measurement) {
        return std::pair(measurement.is_slow, measurement.cost);
    });
}

// Steps in an exponential method's input are small, and must be.
bool is_clearly_smaller(const engine::TestCase& smaller, const engine::TestCase& larger) {
    const Bytes size = given_size(larger);
    return given_size(smaller) <= size - size / (size <= kKiB ? 10 : 4);
}

}  // namespace

std::vector<engine::TestCase> series_below(const Subject& subject,
                                           const std::vector<engine::TestCase>& trail,
                                           const SwitchedBuild* counter, const Effort& effort) {
    const Deadline deadline(effort.time / 6);
    std::vector<engine::TestCase> series{trail.front()};
    size_t quick = 0;
    while ((series.size() <= kStepsDown || quick < kQuickStepsDown) && !deadline.has_passed()) {
        std::vector<engine::TestCase> candidates;
        for (size_t number = 0;
             number < kCandidatesLookedAt && candidates.size() < kCandidatesPerStep; ++number) {
            const std::optional<engine::TestCase> simpler =
                subject.inputs().simpler(series.back(), number).test;
            if (simpler && is_clearly_smaller(*simpler, series.back()) &&
                given_size(*simpler) >= given_size(series.back()) / 3) {
                candidates.push_back(*simpler);
            }
        }
        const Measurement next = costliest(subject, candidates, counter, effort);
        if (next.cost < 0) {
            break;
        }
        series.push_back(next.input);
        quick += next.is_slow ? 0 : 1;
    }
    std::ranges::reverse(series);
    for (const engine::TestCase& input : trail) {
        if (is_clearly_smaller(series.back(), input)) {
            series.push_back(input);
        }
    }
    return series;
}

std::vector<engine::TestCase> generated_series(const Subject& subject, const SwitchedBuild* counter,
                                               const Effort& effort) {
    const Deadline deadline(effort.time / 6);
    std::vector<engine::TestCase> series;
    size_t slow_measurements = 0;
    for (size_t size = 2;
         size <= kLargestGeneratorSize && slow_measurements < 3 && !deadline.has_passed();
         size += (size + 1) / 2) {
        std::vector<engine::TestCase> candidates;
        for (size_t number = 0; number < kCandidatesPerStep; ++number) {
            if (const std::optional<engine::TestCase> input =
                    subject.inputs().generated(size, number)) {
                candidates.push_back(*input);
            }
        }
        const Measurement next = costliest(subject, candidates, counter, effort);
        if (next.cost >= 0 && (series.empty() || is_clearly_smaller(series.back(), next.input))) {
            series.push_back(next.input);
            slow_measurements += next.is_slow ? 1 : 0;
        }
    }
    return series;
}

}  // namespace judge::explain
