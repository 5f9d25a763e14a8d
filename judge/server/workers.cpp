#include "server/workers.hpp"

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "server/priority.hpp"

namespace judge {
namespace {

// After a fault such as a full disk.
constexpr Duration kPauseAfterFault = 2s;

}  // namespace

Workers::Workers(Store& store, JudgingOptions options, Work work)
    : store_(store), options_(std::move(options)), work_(std::move(work)) {
    // Twice as many, since an explanation cannot stop while it compiles, and no verdict may wait.
    for (unsigned i = 0; i < 2 * options_.workers; ++i) {
        threads_.emplace_back([this] { serve(); });
    }
}

Workers::~Workers() {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    for (Running& running : running_) {
        running.stop.request_stop();
    }
    changed_.notify_all();
}

void Workers::wake() {
    const std::lock_guard lock(mutex_);
    changed_.notify_all();
}

size_t Workers::places_taken() const {
    return static_cast<size_t>(std::ranges::count_if(
        running_, [](const Running& running) { return !running.stop.stop_requested(); }));
}

std::optional<Job> Workers::claim_if_room() {
    const bool is_full = places_taken() >= options_.workers;
    const auto explaining = std::find_if(running_.rbegin(), running_.rend(), [](const Running& r) {
        return r.job.kind == Job::Kind::kExplanation && !r.stop.stop_requested();
    });
    if (is_full && explaining == running_.rend()) {
        return std::nullopt;
    }
    if (running_.size() >= options_.workers && store_.waiting_verdicts() == 0) {
        return std::nullopt;  // the spare threads are for verdicts
    }
    if (is_full) {
        explaining->stop.request_stop();  // the latest to start, which loses least
    }
    return store_.claim();
}

void Workers::take_turn(std::unique_lock<std::mutex>& lock) {
    const std::optional<Job> job = claim_if_room();
    if (!job) {
        return changed_.wait(lock);
    }
    const auto running = running_.insert(running_.end(), {*job});
    lock.unlock();
    std::exception_ptr fault;
    try {
        work_(*job, running->stop.get_token());
    } catch (...) {
        fault = std::current_exception();
    }
    lock.lock();
    running_.erase(running);
    if (fault) {
        store_.release(*job);
        std::rethrow_exception(fault);
    }
    changed_.notify_all();
}

void Workers::serve() {
    yield_to_pages();
    std::unique_lock lock(mutex_);
    while (!stopping_ && interrupting_signal() == 0) {
        try {
            take_turn(lock);
        } catch (const Interrupted&) {
            changed_.notify_all();
        } catch (const std::exception& error) {
            if (options_.log) {
                options_.log(text_of(error));
            }
            changed_.wait_for(lock, kPauseAfterFault, [this] { return stopping_; });
        }
    }
}

}  // namespace judge
