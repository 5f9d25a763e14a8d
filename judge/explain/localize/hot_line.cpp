#include "explain/localize/hot_line.hpp"

#include "base/strings.hpp"
#include "explain/counterexample/given.hpp"
#include "input_format/format.hpp"

namespace judge::explain {
namespace {

constexpr Allowance kHotAllowance{.steps = 300'000'000, .time = 500ms};
// Counting a step takes time too, so only a step that costs far more than others is slow itself.
constexpr std::int64_t kCostlyStep = 5;
// More than reading the input, or a pass or two over it, would explain.
constexpr std::int64_t kManyStepsPerByte = 10;

}  // namespace

std::optional<Suspect> hot_line(const EditableSource& editable, const SwitchedBuild& counter,
                                const engine::TestCase& input, const Effort& effort) {
    const Profile profile = counter.profile(input, kHotAllowance, effort);
    if (profile.lines.empty() || profile.total.steps == 0) {
        return std::nullopt;
    }
    const auto& [longest, time] = *std::ranges::max_element(
        profile.lines, {}, [](const auto& line) { return line.second.nanoseconds; });
    const std::int64_t other_time = profile.total.nanoseconds - time.nanoseconds;
    const std::int64_t other_steps = std::max<std::int64_t>(profile.total.steps - time.steps, 1);
    const Text size = format_size(given_size(input));
    if (time.nanoseconds > other_time && time.steps != 0 &&
        time.nanoseconds / time.steps >= kCostlyStep * (other_time / other_steps) &&
        std::chrono::nanoseconds(time.nanoseconds) > kHotAllowance.time / 10) {
        return editable.suspect_at(longest, FaultKind::kSlow,
                                   editable.is_lab() ? say("lab_line.takes_the_time")
                                                     : say("suspect.takes_the_time", size));
    }
    // Of a function's head and its body, which run equally often, the body.
    const auto& [busiest, work] = *std::ranges::max_element(
        profile.lines, {},
        [](const auto& line) { return std::pair(line.second.steps, line.first); });
    if (work.steps < kManyStepsPerByte * static_cast<std::int64_t>(given_size(input) + kKiB)) {
        return std::nullopt;
    }
    const auto times = input_format::round_down(work.steps);
    return editable.suspect_at(busiest, FaultKind::kSlow,
                               editable.is_lab() ? say("lab_line.runs_most", times)
                                                 : say("suspect.runs_most", size, times));
}

}  // namespace judge::explain
