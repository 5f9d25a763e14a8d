#include "web/pages/staff/editing/checks.hpp"

#include <algorithm>

#include "base/priority.hpp"

namespace judge::web {
namespace {

const std::string kRunningChecks = "passing/checking/";
const std::string kEndedChecks = "passing/checked/";
// After that, the server that ran it is taken for dead.
constexpr auto kLongestSilence = 15min;

Json unpacked_or_null(const std::optional<std::string>& packed) {
    return packed ? unpack_json(*packed) : Json();
}

}  // namespace

CheckJobs::CheckJobs(Store& store) : store_(store) {
    if (!store.is_shared() && !store.get_under(kRunningChecks).empty()) {
        store.expire_under(kRunningChecks, Timestamp());
    }
}

void CheckJobs::start(const std::string& problem, const std::string& kind, const Digest& key,
                      Work work) {
    const std::string name = key_of(problem, kind);
    const std::lock_guard lock(mutex_);
    if (std::ranges::any_of(jobs_,
                            [&](const Job& job) { return job.name == name && job.key == key; })) {
        return;
    }
    report(name, 0, 0, say("site.state.queued"));
    jobs_.push_back({name, key, std::move(work)});
    if (!thread_.joinable()) {
        thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
    }
    changed_.notify_one();
}

Json CheckJobs::progress(const std::string& problem, const std::string& kind) const {
    return unpacked_or_null(store_.get(kRunningChecks + key_of(problem, kind)));
}

Json CheckJobs::findings(const std::string& problem, const std::string& kind) const {
    return unpacked_or_null(store_.get(kEndedChecks + key_of(problem, kind)));
}

void CheckJobs::report(const std::string& name, size_t done, size_t total, const Text& stage) {
    store_.put(kRunningChecks + name,
               pack_json({{"stage", stage}, {"done", done}, {"total", total}}),
               time_now() + kLongestSilence);
}

void CheckJobs::run(const Job& job, const std::stop_token& stop) {
    Json found;
    try {
        report(job.name, 0, 0, say("site.state.compiling"));
        found = job.work(
            [&](size_t done, size_t total, const Text& stage) {
                if (stop.stop_requested()) {
                    throw Interrupted();
                }
                report(job.name, done, total, stage);
            },
            stop);
    } catch (const std::exception& error) {
        found = {{"failure", text_of(error)}};
    } catch (const Interrupted&) {
        return;
    }
    found["key"] = job.key;
    store_.put(kEndedChecks + job.name, pack_json(found), time_now() + 30 * 24h);
}

void CheckJobs::serve(const std::stop_token& stop) {
    yield_to_pages();
    std::unique_lock lock(mutex_);

    while (changed_.wait(lock, stop, [this] { return !jobs_.empty(); })) {
        const Job job = jobs_.front();
        lock.unlock();
        try {
            if (!stop.stop_requested()) {
                run(job, stop);
            }
            lock.lock();
            if (std::ranges::count(jobs_, job.name, &Job::name) == 1) {
                store_.put(kRunningChecks + job.name, "", Timestamp());
            }
        } catch (const std::exception&) {
            // The store failed. The job's entry runs out by itself.
        }
        if (!lock) {
            lock.lock();
        }
        jobs_.pop_front();
    }
}

}  // namespace judge::web
