#include "explain/growth.hpp"

#include <map>

namespace judge {
namespace {

constexpr size_t kTinyGeneratorSize = 4;
constexpr size_t kDrawsPerSize = 4;
constexpr size_t kLargestGeneratorSize = 1'000'000;
constexpr size_t kStepsDown = 7;
constexpr size_t kCandidatesPerStep = 24;

class GrowthMeter {
public:
    GrowthMeter(const Subject& subject, Verdict verdict, const Effort& effort)
        : subject_(subject),
          inputs_(subject.inputs()),
          revision_(inputs_.revision()),
          verdict_(verdict),
          effort_(effort),
          deadline_(effort.time) {}

    // The counterexample's own family shows the growth best, since the shape stays the same.
    void follow(const std::vector<SlowInput>& trail) {
        for (const SlowInput& slow : trail) {
            if (slow.result) {
                add(slow.input, *slow.result);
            } else if (!deadline_.has_passed()) {
                measure(slow.input);
            }
        }
        std::optional<Blob> input = trail.front().input;
        for (size_t step = 0; step < kStepsDown && input && !deadline_.has_passed(); ++step) {
            input = step_down(*input);
        }
    }

    void climb_generated_sizes() {
        for (size_t size = 2; size <= kLargestGeneratorSize; size += (size + 1) / 2) {
            for (size_t number = 0; number < kDrawsPerSize; ++number) {
                const std::optional<Blob> input =
                    deadline_.has_passed() ? std::nullopt : inputs_.generated(size, number);
                if (!input || measure(*input) == verdict_) {
                    return;
                }
            }
        }
    }

    // A larger input that costs less is of an easier kind, and says nothing of the worst case.
    std::vector<GrowthPoint> points() const {
        std::vector<GrowthPoint> rising;
        for (const auto& [size, point] : by_size_) {
            if (rising.empty() || point.over_limit || 2 * cost(point) >= cost(rising.back())) {
                rising.push_back(point);
            }
            if (point.over_limit) {
                break;
            }
        }
        return rising;
    }

    Bytes tiny_size() const {
        Bytes largest = 0;
        for (size_t number = 0; number < 4 * kDrawsPerSize; ++number) {
            largest = std::max(
                largest, inputs_.generated(kTinyGeneratorSize, number).value_or(Blob()).size());
        }
        return largest;
    }

private:
    template <typename Reading>
    Bytes cost(const Reading& reading) const {
        return verdict_ == Verdict::kMLE ? reading.memory : static_cast<Bytes>(reading.cpu.count());
    }

    Verdict measure(const Blob& input) {
        const std::optional<TestRun> test_run = subject_.run(input, effort_);
        if (!test_run) {
            return Verdict::kSkip;
        }
        add(input, test_run->result);
        return test_run->result.verdict;
    }

    // To the costliest of the clearly smaller simplifications.
    std::optional<Blob> step_down(const Blob& input) {
        std::optional<TestRun> costliest;
        for (size_t number = 0; number < kCandidatesPerStep && !deadline_.has_passed(); ++number) {
            const std::optional<Blob> simpler = inputs_.simpler(input, number);
            if (!simpler) {
                break;
            }
            std::optional<TestRun> test_run = simpler->size() <= input.size() - input.size() / 10
                                                  ? subject_.run_briefly(*simpler, effort_)
                                                  : std::nullopt;
            if (test_run && test_run->result.verdict != Verdict::kTLE &&
                (!costliest || cost(test_run->result) > cost(costliest->result))) {
                costliest = std::move(test_run);
            }
        }
        if (!costliest) {
            return std::nullopt;
        }
        add(costliest->evidence->input, costliest->result);
        return costliest->evidence->input;
    }

    void add(const Blob& input, const TestResult& result) {
        // A run that crashed or passed another limit did only part of the work.
        if (result.verdict != verdict_ && result.verdict != Verdict::kAC &&
            result.verdict != Verdict::kWA) {
            return;
        }
        GrowthPoint& point = by_size_[input.size()];
        if (!point.over_limit && (result.verdict == verdict_ || cost(result) >= cost(point))) {
            const Program& reference =
                revision_.tools().program("reference", revision_.problem().reference);
            const TestResult own = run_solution(revision_.engine(), reference,
                                                revision_.problem().limits, input, effort_.stop)
                                       .result;
            point = {input.size(), result.cpu, result.memory, result.verdict == verdict_,
                     own.cpu,      own.memory};
        }
    }

    const Subject& subject_;
    Inputs& inputs_;
    Revision& revision_;
    Verdict verdict_;
    const Effort& effort_;
    const Deadline deadline_;
    std::map<Bytes, GrowthPoint> by_size_;
};

}  // namespace

std::optional<Growth> measure_growth(const Subject& subject, Verdict verdict,
                                     const SearchResult& found, const Effort& effort) {
    effort.report(say("explain.timing"));
    GrowthMeter meter(subject, verdict, effort);
    if (!found.trail.empty()) {
        meter.follow(found.trail);
    }
    if (found.trail.empty() || !subject.inputs().revision().problem().shrinker) {
        meter.climb_generated_sizes();
    }
    const bool is_memory = verdict == Verdict::kMLE;
    Growth growth{.measure = is_memory ? Growth::Measure::kMemory : Growth::Measure::kTime,
                  .points = meter.points()};
    if (growth.points.empty()) {
        return std::nullopt;
    }
    growth.kind = classify_growth(growth.points, growth.measure, meter.tiny_size());
    growth.message =
        say((is_memory ? "growth.memory." : "growth.time.") + std::string(code_of(growth.kind)));
    return growth;
}

}  // namespace judge
