#include "store/turns.hpp"

#include <tuple>

namespace judge::store {

std::optional<Job> next_job(std::span<const QueuedJob> queue) {
    std::map<Id, size_t> running;
    bool runs_a_suspect = false;
    for (const QueuedJob& queued : queue) {
        if (queued.is_running) {
            ++running[queued.job.user];
            runs_a_suspect |= queued.job.deaths > 0;
        }
    }
    const auto rank = [&](const QueuedJob& queued) {
        const Job& job = queued.job;
        const auto own = running.find(job.user);
        const bool goes_by_age = job.kind == Job::Kind::kExplanation;
        return std::tuple(job.kind, own == running.end() ? 0 : own->second,
                          goes_by_age ? queued.later_submissions : 0,
                          goes_by_age ? Duration() : queued.served, job.id);
    };
    const QueuedJob* next = nullptr;
    for (const QueuedJob& queued : queue) {
        const bool may_start = !queued.is_running && (queued.job.deaths == 0 || !runs_a_suspect);
        if (may_start && (next == nullptr || rank(queued) < rank(*next))) {
            next = &queued;
        }
    }
    return next == nullptr ? std::nullopt : std::optional(next->job);
}

}  // namespace judge::store
