#pragma once

#include "explain/counterexample/subject.hpp"

namespace judge::explain {

// Up to here an input is small: it runs briefly, and is worth shrinking to the last byte.
constexpr Bytes kSmallInput = 2 * kKiB;

constexpr bool is_about_limits(Verdict verdict) {
    return verdict == Verdict::kTLE || verdict == Verdict::kMLE || verdict == Verdict::kOLE;
}

// Tries inputs for one failure.
struct Probe {
    struct Hit {
        size_t index;
        engine::TestRun run;
    };

    const Subject& subject;
    const Effort& effort;
    std::optional<Verdict> verdict;   // any failure will do if there is none
    std::optional<std::string> kind;  // see kind_of_failure()

    bool wants_limit() const { return verdict && is_about_limits(*verdict); }
    // A brief run that times out counts for any limit: only a real run can tell which it passes.
    bool is_hit(const engine::TestRun& run) const;
    std::optional<engine::TestRun> attempt(const engine::TestCase& candidate) const;
    bool passes_vetting(const engine::TestRun& run) const;

    // The first in order, however many are tried at once. `on_miss` is called by one thread at a
    // time.
    std::optional<Hit> first_hit(
        size_t from, size_t to, const std::function<Candidate(size_t)>& candidates,
        bool needs_vetting, const Deadline& deadline,
        const std::function<void(const engine::TestCase&)>& on_miss = {}) const;
};

}  // namespace judge::explain
