#include "explain/counterexample/probe.hpp"

#include <atomic>

#include "explain/counterexample/failure_kind.hpp"

namespace judge::explain {

bool Probe::is_hit(const engine::TestRun& run) const {
    const Verdict got = run.result.verdict;
    if (!verdict) {
        return got != Verdict::kAC;
    }
    return (wants_limit() && got == Verdict::kTLE) ||
           (got == verdict &&
            (!kind || kind == kind_of_failure(subject.inputs().revision().problem(), run)));
}

// On a large input a sound program may need more than a brief run, and must not be pursued.
std::optional<engine::TestRun> Probe::attempt(const engine::TestCase& candidate) const {
    const bool is_brief = wants_limit() || given_size(candidate) <= kSmallInput;
    return is_brief ? subject.run_briefly(candidate, effort) : subject.run(candidate, effort);
}

bool Probe::passes_vetting(const engine::TestRun& run) const {
    return subject.inputs().passes_vetting(run.test);
}

std::optional<Probe::Hit> Probe::first_hit(
    size_t from, size_t to, const std::function<Candidate(size_t)>& candidates, bool needs_vetting,
    const Deadline& deadline, const std::function<void(const engine::TestCase&)>& on_miss) const {
    std::optional<Hit> found;
    std::atomic<size_t> end = to;
    std::mutex mutex;
    parallel_for(to - from, effort.jobs, [&](size_t offset) {
        const size_t index = from + offset;
        if (index >= end || deadline.has_passed()) {
            return;
        }
        const Candidate candidate = candidates(index);
        std::optional<engine::TestRun> run =
            candidate.test ? attempt(*candidate.test) : std::nullopt;
        const bool fails = run && is_hit(*run);
        const bool counts = fails && index < end && (!needs_vetting || passes_vetting(*run));
        const std::lock_guard lock(mutex);
        if ((counts || candidate.is_past_last) && index < end) {
            end = index;
            found = counts ? std::optional(Hit{index, std::move(*run)}) : std::nullopt;
        } else if (run && !fails && on_miss) {
            on_miss(run->test);
        }
    });
    return found;
}

}  // namespace judge::explain
