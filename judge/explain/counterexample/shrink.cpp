#include "explain/counterexample/shrink.hpp"

#include "base/strings.hpp"

namespace judge::explain {
namespace {

constexpr size_t kMostCandidates = 1500;
constexpr size_t kMostShrinkSteps = 400;
// A large input that is merely slow gets no smaller than where the time runs out, and each try
// there costs a whole brief run.
constexpr size_t kMostCandidatesWhenSlow = 10;

Shrunk shrink_once(const Probe& probe, const engine::TestRun& start, bool vets_each_step,
                   Deadline deadline) {
    Inputs& inputs = probe.subject.inputs();
    Shrunk shrunk{start, {start.evidence->input()}};
    for (size_t step = 0; step < kMostShrinkSteps; ++step) {
        const Blob input = shrunk.end.evidence->input();
        if (input.size() < shrunk.trail.back().size()) {
            shrunk.trail.push_back(input);
            probe.effort.report(say("explain.shrinking", format_size(input.size())));
        }
        const bool is_slow = probe.wants_limit() && input.size() > kSmallInput;
        const auto simpler = [&](size_t number) {
            const std::optional<Blob> made = inputs.simpler(input, number);
            const bool is_too_near = made && is_slow && made->size() > input.size() / 5 * 4;
            return Probe::Candidate{is_too_near ? std::nullopt : made, !made};
        };
        std::optional<Probe::Hit> hit =
            probe.first_hit(0, is_slow ? kMostCandidatesWhenSlow : kMostCandidates, simpler,
                            vets_each_step, deadline);
        if (!hit) {
            shrunk.ran_out_of_time = deadline.has_passed();
            shrunk.is_minimal = !is_slow && !shrunk.ran_out_of_time && inputs.can_shrink(input);
            break;
        }
        shrunk.end = std::move(hit->run);
        // The last steps are quick, and are those that the reader sees.
        if (input.size() > kSmallInput && shrunk.end.evidence->input().size() <= kSmallInput) {
            deadline = Deadline(probe.effort.time / 4);
        }
    }
    if (shrunk.trail.back().fd() != shrunk.end.evidence->input().fd()) {
        shrunk.trail.push_back(shrunk.end.evidence->input());
    }
    return shrunk;
}

}  // namespace

// Vetting is slow and nearly always passes, so at first only the last input is vetted.
Shrunk shrink(const Probe& probe, const engine::TestRun& start, const Deadline& deadline) {
    Shrunk hopeful = shrink_once(probe, start, false, deadline);
    if (!probe.subject.inputs().shrinks_by_format() || !hopeful.has_moved() ||
        probe.passes_vetting(hopeful.end)) {
        return hopeful;
    }
    return shrink_once(probe, start, true, Deadline(probe.effort.time / 4));
}

}  // namespace judge::explain
