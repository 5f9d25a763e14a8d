#pragma once

#include <condition_variable>
#include <list>
#include <thread>

#include "worker/judging.hpp"

namespace judge::worker {

// Threads that take jobs from the store, `options.workers` at a time. An explanation gives up its
// place as soon as a verdict waits, and starts again later, and a verdict starts beside a run.
class Workers {
public:
    // It finishes the job in the store, or throws, which puts the job back.
    using Work = std::function<void(const store::Job&, const std::stop_token&)>;

    Workers(Store& store, JudgingOptions options, Work work);
    ~Workers();

    // After the store got new jobs.
    void wake();
    // For a long job, between two tests: this thread works on new submissions as guests, for a
    // while. It throws nothing.
    void lend_place(const store::Job& host);

private:
    struct Running {
        store::Job job;
        std::stop_source stop;
        bool is_lending = false;
    };

    void serve();
    void take_turn(std::unique_lock<std::mutex>& lock);
    void carry_out(const store::Job& job, std::unique_lock<std::mutex>& lock);
    void release_failed();
    std::optional<store::Job> claim_if_room();
    void keep_claims();
    void report(const std::exception& error) const;

    Store& store_;
    const JudgingOptions options_;
    const Work work_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::condition_variable stopped_;
    std::list<Running> running_;
    std::vector<store::Job> failed_;  // and still claimed in the store
    bool stopping_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace judge::worker
