#pragma once

#include <functional>
#include <memory>

#include "engine/revision.hpp"
#include "problem/course/course.hpp"
#include "store/store.hpp"
#include "term/progress.hpp"
#include "worker/revisions.hpp"

namespace judge::worker {

using term::LiveProgress;

// The workers that empty the store's queue. Any number of threads may use it.
class Judging {
public:
    virtual ~Judging() = default;

    virtual Engine& engine() = 0;
    virtual const Course& course() = 0;
    virtual Revisions& revisions() = 0;

    // After the store got new jobs: add_submission(), commit_rejudge(), judge_again().
    virtual void wake() = 0;

    // A run goes by its id with a minus sign.
    virtual LiveProgress progress(Id submission) = 0;
    // Calls `notify` once, when the version is no longer `seen`, which may be at once. Of very many
    // watchers of one submission, the oldest are dropped.
    virtual void watch(Id submission, std::uint64_t seen, std::function<void()> notify) = 0;
};

struct JudgingOptions {
    unsigned workers = 1;  // 0 judges nothing
    // For faults that the operator should see, such as a JE or a full disk. Any thread may call it.
    std::function<void(const Text&)> log;
    store::Claimant claimant;
    // Called by one thread, at the start and then thrice in each lease, or each 20 s.
    std::function<void()> on_heartbeat;
};

// `snapshots` is the folder of Revisions, and a worker has no `course`. The destructor stops the
// work in hand, which stays in the queue.
std::unique_ptr<Judging> start_judging(Store& store, Engine& engine, const Course* course,
                                       const fs::path& snapshots, JudgingOptions options);

}  // namespace judge::worker
