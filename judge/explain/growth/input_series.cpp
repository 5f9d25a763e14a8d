#include "explain/growth/input_series.hpp"

namespace judge {
namespace {

constexpr size_t kStepsDown = 6;
constexpr size_t kCandidatesLookedAt = 24;
constexpr size_t kCandidatesPerStep = 4;
constexpr size_t kLargestGeneratorSize = 1'000'000;
constexpr Allowance kChoiceAllowance{.steps = 30'000'000, .time = 60ms};

struct Rung {
    Blob input;
    std::int64_t cost = -1;  // none if it is invalid
    bool is_slow = false;    // too much so to measure here
};

Rung costliest(const Subject& subject, const std::vector<Blob>& inputs,
               const SwitchedBuild* counter, const Effort& effort) {
    std::vector<Rung> rungs(inputs.size() + 1);
    parallel_for(inputs.size(), effort.jobs, [&](size_t i) {
        if (counter != nullptr && subject.inputs().with_answer(inputs[i])) {
            const Profile profile = counter->profile(inputs[i], kChoiceAllowance, effort);
            rungs[i] = {inputs[i], profile.total.steps, profile.was_stopped};
        } else if (const std::optional<TestRun> run = subject.run_briefly(inputs[i], effort)) {
            const TestResult& result = run->result;
            rungs[i] = {inputs[i], static_cast<std::int64_t>(result.memory) + result.cpu / 1us,
                        result.verdict == Verdict::kTLE || result.verdict == Verdict::kMLE};
        }
    });
    return std::ranges::max(rungs, {},
                            [](const Rung& rung) { return std::pair(rung.is_slow, rung.cost); });
}

// Steps in an exponential method's input are small, and must be.
bool is_clearly_smaller(const Blob& smaller, const Blob& larger) {
    return smaller.size() <= larger.size() - larger.size() / (larger.size() <= kKiB ? 10 : 4);
}

}  // namespace

std::vector<Blob> ladder_below(const Subject& subject, const std::vector<Blob>& trail,
                               const SwitchedBuild* counter, const Effort& effort) {
    const Deadline deadline(effort.time / 6);
    std::vector<Blob> ladder{trail.front()};
    while (ladder.size() <= kStepsDown && !deadline.has_passed()) {
        std::vector<Blob> candidates;
        for (size_t number = 0;
             number < kCandidatesLookedAt && candidates.size() < kCandidatesPerStep; ++number) {
            const std::optional<Blob> simpler = subject.inputs().simpler(ladder.back(), number);
            if (simpler && is_clearly_smaller(*simpler, ladder.back()) &&
                simpler->size() >= ladder.back().size() / 3) {
                candidates.push_back(*simpler);
            }
        }
        const Rung next = costliest(subject, candidates, counter, effort);
        if (next.cost < 0) {
            break;
        }
        ladder.push_back(next.input);
    }
    std::ranges::reverse(ladder);
    for (const Blob& input : trail) {
        if (is_clearly_smaller(ladder.back(), input)) {
            ladder.push_back(input);
        }
    }
    return ladder;
}

std::vector<Blob> generated_ladder(const Subject& subject, const SwitchedBuild* counter,
                                   const Effort& effort) {
    const Deadline deadline(effort.time / 6);
    std::vector<Blob> ladder;
    size_t slow_rungs = 0;
    for (size_t size = 2; size <= kLargestGeneratorSize && slow_rungs < 3 && !deadline.has_passed();
         size += (size + 1) / 2) {
        std::vector<Blob> candidates;
        for (size_t number = 0; number < kCandidatesPerStep; ++number) {
            if (const std::optional<Blob> input = subject.inputs().generated(size, number)) {
                candidates.push_back(*input);
            }
        }
        const Rung next = costliest(subject, candidates, counter, effort);
        if (next.cost >= 0 && (ladder.empty() || is_clearly_smaller(ladder.back(), next.input))) {
            ladder.push_back(next.input);
            slow_rungs += next.is_slow ? 1 : 0;
        }
    }
    return ladder;
}

}  // namespace judge
