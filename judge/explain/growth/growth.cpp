#include "explain/growth/growth.hpp"

#include "base/strings.hpp"
#include "engine/outcome.hpp"
#include "explain/growth/input_series.hpp"
#include "input_format/format.hpp"

namespace judge::explain {
namespace {

// On so little, with no larger numbers, even trying every order is quick.
constexpr Bytes kTinyBytes = 64;
constexpr input_format::Number kLargestTinyNumber = 9;
constexpr Duration kLongestMeasurement = 800ms;
constexpr Allowance kCountAllowance{.steps = 100'000'000, .time = 300ms};
constexpr std::int64_t kLeastLineNanoseconds = 3'000'000;

bool has_only_small_numbers(const engine::TestCase& input) {
    return std::ranges::all_of(split_words(given_text(input, kTinyBytes)),
                               [](const std::string& word) {
                                   return std::abs(input_format::parse_real(word).value_or(0)) <=
                                              kLargestTinyNumber * input_format::kRealUnit &&
                                          word.size() < 10;
                               });
}

class GrowthMeter {
public:
    GrowthMeter(const Subject& subject, Verdict verdict, const SwitchedBuild* counter,
                const Effort& effort)
        : subject_(subject),
          revision_(subject.inputs().revision()),
          verdict_(verdict),
          counter_(counter),
          effort_(effort) {
        growth_.measure =
            verdict == Verdict::kMLE ? Growth::Measure::kMemory : Growth::Measure::kTime;
    }

    // `stopped` is the counterexample's point.
    MeasuredGrowth along(const std::vector<engine::TestCase>& series,
                         const std::optional<GrowthPoint>& stopped) {
        std::vector<CountedPoint> counted;
        parallel_for(2, effort_.jobs, [&](size_t task) {
            task == 0 ? time(series, stopped) : count(series, counted);
        });
        // Only a run that was seen to end tells much work from an endless loop.
        std::erase_if(counted, [&](const CountedPoint& point) {
            return point.is_lower_bound && std::ranges::count(growth_.points, point.input_size,
                                                              &GrowthPoint::input_size) == 0;
        });
        if (stopped && (growth_.points.empty() || !growth_.points.back().over_limit)) {
            growth_.points.push_back(*stopped);
        }
        growth_.kind = classify_steps(counted);
        if (growth_.kind == Growth::Class::kUnclear) {
            growth_.kind = classify_growth(growth_.points, growth_.measure);
        }
        if (growth_.kind == Growth::Class::kUnclear &&
            classify_steps(hot_line_times_) == Growth::Class::kQuadratic) {
            growth_.kind = Growth::Class::kQuadratic;
        }
        return finished();
    }

    MeasuredGrowth stuck_at(const GrowthPoint& stopped) {
        growth_.kind = Growth::Class::kStuck;
        growth_.points = {stopped};
        return finished();
    }

    GrowthPoint point_of(const engine::TestCase& input, const engine::TestResult& result) const {
        const compile::Program& reference =
            revision_.tools().program("reference", revision_.problem().reference);
        const engine::TestResult own =
            revision_.tools().harness().try_out(reference, input, effort_.stop);
        return {given_size(input),
                result.cpu,
                result.memory,
                result.verdict == verdict_,
                own.cpu,
                own.memory,
                input_format::count_words(given_text(input, given_size(input)))};
    }

private:
    MeasuredGrowth finished() {
        growth_.message = say((verdict_ == Verdict::kMLE ? "growth.memory." : "growth.time.") +
                              std::string(code_of(growth_.kind)));
        return {growth_.points.empty() ? std::nullopt : std::optional(growth_), slow_input_};
    }

    Bytes cost(const GrowthPoint& point) const {
        return verdict_ == Verdict::kMLE ? point.memory : static_cast<Bytes>(point.cpu.count());
    }

    void time(const std::vector<engine::TestCase>& series,
              const std::optional<GrowthPoint>& stopped) {
        for (const engine::TestCase& input : series) {
            const Duration limit =
                engine::limits_on(revision_.problem(), input, subject_.language()).time;
            const double share =
                std::min(0.25, to_seconds(kLongestMeasurement) / to_seconds(limit));
            if (stopped && given_size(input) >= stopped->input_size) {
                return;
            }
            const std::optional<engine::TestRun> run =
                subject_.run_for_share(share, input, effort_);
            const Verdict verdict = run ? run->result.verdict : Verdict::kSkip;
            slow_input_ = run ? input : slow_input_;
            if (verdict == Verdict::kTLE) {
                return;
            }
            // A run that crashed did only part of the work, and a larger input that costs less is
            // of an easier kind.
            if (verdict == Verdict::kAC || verdict == Verdict::kWA || verdict == verdict_) {
                const GrowthPoint point = point_of(input, run->result);
                if (growth_.points.empty() || 2 * cost(point) >= cost(growth_.points.back())) {
                    growth_.points.push_back(point);
                }
            }
            if (verdict == verdict_) {
                return;
            }
        }
    }

    void count(const std::vector<engine::TestCase>& series, std::vector<CountedPoint>& counted) {
        for (size_t i = 0; i < series.size() && counter_ != nullptr; ++i) {
            const Profile profile = counter_->profile(series[i], kCountAllowance, effort_);
            counted.push_back({given_size(series[i]), profile.total.steps, profile.was_stopped});
            if (profile.was_stopped) {
                return;
            }
            std::int64_t longest = 0;
            for (const auto& [spot, work] : profile.lines) {
                longest = std::max(longest, work.nanoseconds);
            }
            if (longest >= kLeastLineNanoseconds) {
                hot_line_times_.push_back({given_size(series[i]), longest});
            }
        }
    }

    const Subject& subject_;
    Revision& revision_;
    Verdict verdict_;
    const SwitchedBuild* counter_;
    const Effort& effort_;
    Growth growth_;
    // Where a library does the work, these show it free of the time that a runtime takes to start.
    std::vector<CountedPoint> hot_line_times_;
    std::optional<engine::TestCase> slow_input_;
};

}  // namespace

MeasuredGrowth measure_growth(const Subject& subject, Verdict verdict, const SearchResult& found,
                              const SwitchedBuild* counter, const Effort& effort) {
    if (!subject.inputs().revision().problem().reference) {
        return {};
    }
    effort.report(say("explain.timing"));
    counter = verdict == Verdict::kTLE ? counter : nullptr;
    const GrowthMeter meter(subject, verdict, counter, effort);
    MeasuredGrowth measured;
    std::optional<GrowthPoint> stopped;
    if (found.counterexample) {
        const engine::TestCase& input = found.test;
        stopped = meter.point_of(input, found.stopped);
        // The work may grow with a value there, which the size in bytes does not show.
        if (given_size(input) <= kTinyBytes) {
            return has_only_small_numbers(input) &&
                           subject.inputs().revision().problem().files.empty()
                       ? GrowthMeter(meter).stuck_at(*stopped)
                       : MeasuredGrowth();
        }
        measured =
            GrowthMeter(meter).along(series_below(subject, found.trail, counter, effort), stopped);
    }
    if ((!measured.growth || measured.growth->kind == Growth::Class::kUnclear) &&
        subject.inputs().can_generate()) {
        // Another family, so the counterexample is not on its curve.
        MeasuredGrowth other =
            GrowthMeter(meter).along(generated_series(subject, counter, effort), {});
        if (!measured.growth || (other.growth && other.growth->kind != Growth::Class::kUnclear)) {
            measured = std::move(other);
        }
    }
    return measured;
}

}  // namespace judge::explain
