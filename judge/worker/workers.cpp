#include "worker/workers.hpp"

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/priority.hpp"

namespace judge::worker {
namespace {

// After a fault such as a full disk.
constexpr Duration kPauseAfterFault = 2s;
// No news comes when another worker's lease runs out.
constexpr Duration kLongestSharedWait = 1s;
constexpr Duration kLongestHeartbeat = 20s;
// Then the long job has a turn, so that it ends even while submissions keep coming.
constexpr Duration kLongestLoan = 5s;

}  // namespace

Workers::Workers(Store& store, JudgingOptions options, Work work)
    : store_(store), options_(std::move(options)), work_(std::move(work)) {
    // Twice as many, since an explanation cannot stop while it compiles, and no verdict may wait.
    for (unsigned i = 0; i < 2 * options_.workers; ++i) {
        threads_.emplace_back([this] { serve(); });
    }
    threads_.emplace_back([this] { keep_claims(); });
}

Workers::~Workers() {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    for (Running& running : running_) {
        running.stop.request_stop();
    }
    changed_.notify_all();
    stopped_.notify_all();
}

void Workers::wake() {
    const std::lock_guard lock(mutex_);
    changed_.notify_all();
}

// The fault that stopped a job may stop this too, so it is tried again before each claim.
void Workers::release_failed() {
    for (; !failed_.empty(); failed_.pop_back()) {
        store_.release(failed_.back());
    }
}

std::optional<store::Job> Workers::claim_if_room() {
    size_t places = 0;
    size_t runs = 0;
    Running* explaining = nullptr;  // the latest to start, which loses least
    for (Running& running : running_) {
        if (!running.stop.stop_requested() && !running.is_lending) {
            ++places;
            runs += running.job.kind == store::Job::Kind::kRun ? 1 : 0;
            explaining = running.job.kind == store::Job::Kind::kExplanation ? &running : explaining;
        }
    }
    const bool is_full = places >= options_.workers;
    if (is_full && explaining == nullptr && places - runs >= options_.workers) {
        return std::nullopt;
    }
    std::optional<store::Job> job = store_.claim(
        options_.claimant, running_.size() < options_.workers  ? store::Job::Kind::kExplanation
                           : !is_full || explaining != nullptr ? store::Job::Kind::kRejudge
                                                               : store::Job::Kind::kVerdict);
    if (job && is_full && explaining != nullptr) {
        explaining->stop.request_stop();
    }
    return job;
}

void Workers::keep_claims() {
    const Duration lease = options_.claimant.lease;
    std::unique_lock lock(mutex_);
    do {
        std::list<Running> held = store_.is_shared() ? running_ : std::list<Running>();
        lock.unlock();
        try {
            for (Running& running : held) {
                if (!store_.renew(running.job, lease)) {
                    running.stop.request_stop();
                }
            }
            if (options_.on_heartbeat) {
                options_.on_heartbeat();
            }
        } catch (const std::exception& error) {
            report(error);
        }
        lock.lock();
    } while (!stopped_.wait_for(lock, std::min(lease / 3, kLongestHeartbeat),
                                [this] { return stopping_; }));
}

void Workers::report(const std::exception& error) const {
    if (options_.log) {
        options_.log(text_of(error));
    }
}

void Workers::take_turn(std::unique_lock<std::mutex>& lock) {
    release_failed();
    const std::optional<store::Job> job = claim_if_room();
    if (!job) {
        changed_.wait_for(lock, store_.is_shared() ? kLongestSharedWait : 24h);
        return;
    }
    carry_out(*job, lock);
}

void Workers::lend_place(const store::Job& host) {
    const auto end = std::chrono::steady_clock::now() + kLongestLoan;
    std::unique_lock lock(mutex_);
    Running& lender = *std::ranges::find_if(running_, [&](const Running& running) {
        return running.job.id == host.id && running.job.claim == host.claim;
    });
    lender.is_lending = true;
    while (!lender.stop.stop_requested() && interrupting_signal() == 0 &&
           std::chrono::steady_clock::now() < end) {
        try {
            std::optional<store::Job> guest =
                store_.claim(options_.claimant, store::Job::Kind::kVerdict, /*only_new=*/true);
            if (!guest) {
                break;
            }
            guest->is_guest = true;
            carry_out(*guest, lock);
        } catch (const Interrupted&) {
            changed_.notify_all();
        } catch (const std::exception& error) {
            report(error);
            break;
        }
    }
    lender.is_lending = false;
}

void Workers::carry_out(const store::Job& job, std::unique_lock<std::mutex>& lock) {
    const auto running = running_.insert(running_.end(), {job});
    lock.unlock();
    std::exception_ptr fault;
    try {
        work_(job, running->stop.get_token());
    } catch (...) {
        fault = std::current_exception();
    }
    lock.lock();
    running_.erase(running);
    if (fault) {
        failed_.push_back(job);
        release_failed();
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
            report(error);
            changed_.wait_for(lock, kPauseAfterFault, [this] { return stopping_; });
        }
    }
}

}  // namespace judge::worker
