#pragma once

// Check, Audit and Suggest take long, so they run beside the pages, one at a time. Their progress
// and their findings are in the store, where every server can read them.

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "author/audit.hpp"
#include "base/json.hpp"
#include "store/store.hpp"

namespace judge::web {

class CheckJobs {
public:
    // Returns its findings. Whatever it throws becomes their `failure`.
    using Work = std::function<Json(const author::AuditProgress&, const std::stop_token&)>;

    explicit CheckJobs(Store& store);

    // Does nothing if that one waits or runs already. `key` names the files that it looks at.
    void start(const std::string& problem, const std::string& kind, const Digest& key, Work work);
    // `stage`, `done` and `total`. Null unless it waits or runs.
    Json progress(const std::string& problem, const std::string& kind) const;
    // Of the latest that has ended, with its `key`. Null if there is none.
    Json findings(const std::string& problem, const std::string& kind) const;

private:
    struct Job {
        std::string name;
        Digest key;
        Work work;
    };

    void serve(const std::stop_token& stop);
    void run(const Job& job, const std::stop_token& stop);
    void report(const std::string& name, size_t done, size_t total, const Text& stage);

    Store& store_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Job> jobs_;  // the first one runs
    std::jthread thread_;
};

}  // namespace judge::web
