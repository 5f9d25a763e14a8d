#pragma once

#include <span>

#include "store/records.hpp"

namespace judge::store {

// A job in the queue, and what is known of its owner.
struct QueuedJob {
    Job job;
    bool is_running = false;
    Duration served{};             // the judging time that its owner has had
    size_t later_submissions = 0;  // of its owner; it matters to an explanation only
};

// Whose job is next. The most urgent kind comes first, and then the user with the fewest jobs
// running. Verdicts then go to whoever has had the least time, and explanations by age: everyone's
// latest, then the one before.
//
// No two jobs run together that were running when a process died. So one that kills the process
// takes no other with it twice.
std::optional<Job> next_job(std::span<const QueuedJob> queue);

}  // namespace judge::store
