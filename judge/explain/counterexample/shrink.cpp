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
    Shrunk shrunk{start, {start.test}};
    bool is_end_in_trail = true;
    size_t from = 0;
    for (size_t step = 0; step < kMostShrinkSteps; ++step) {
        const engine::TestCase test = shrunk.end.test;
        const Bytes size = given_size(test);
        if (size < given_size(shrunk.trail.back())) {
            shrunk.trail.push_back(test);
            is_end_in_trail = true;
            probe.effort.report(say("explain.shrinking", format_size(size)));
        }
        const bool is_slow = probe.wants_limit() && size > kSmallInput;
        const auto simpler = [&](size_t number) {
            const Candidate made = inputs.simpler(test, number);
            return made.test && is_slow && given_size(*made.test) > size / 5 * 4 ? Candidate()
                                                                                 : made;
        };
        std::optional<Probe::Hit> hit =
            probe.first_hit(from, is_slow ? kMostCandidatesWhenSlow : kMostCandidates, simpler,
                            vets_each_step, deadline);
        if (!hit && std::exchange(from, 0) != 0) {
            continue;
        }
        if (!hit) {
            shrunk.ran_out_of_time = deadline.has_passed();
            shrunk.is_minimal = !is_slow && !shrunk.ran_out_of_time && inputs.can_shrink(test);
            break;
        }
        // What failed in a command's other parts is likely to fail again, so that waits.
        from = test.is_command() && !is_slow ? hit->index : 0;
        shrunk.end = std::move(hit->run);
        is_end_in_trail = false;
        // The last steps are quick, and are those that the reader sees.
        if (size > kSmallInput && given_size(shrunk.end.test) <= kSmallInput) {
            deadline = Deadline(probe.effort.time / 4);
        }
    }
    if (!is_end_in_trail) {
        shrunk.trail.push_back(shrunk.end.test);
    }
    return shrunk;
}

}  // namespace

// Vetting is slow and nearly always passes, so at first only the last input is vetted.
Shrunk shrink(const Probe& probe, const engine::TestRun& start, const Deadline& deadline) {
    Shrunk hopeful = shrink_once(probe, start, false, deadline);
    if (!probe.subject.inputs().shrinks_by_guess(start.test) || !hopeful.has_moved() ||
        probe.passes_vetting(hopeful.end)) {
        return hopeful;
    }
    return shrink_once(probe, start, true, Deadline(probe.effort.time / 4));
}

}  // namespace judge::explain
