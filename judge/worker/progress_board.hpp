#pragma once

#include <mutex>

#include <deque>
#include "worker/judging.hpp"

namespace judge::worker {

// The live progress of submissions, and who waits for news of each. Any thread may use it.
class ProgressBoard {
public:
    // Where servers share a database, they must start from the same version.
    explicit ProgressBoard(std::uint64_t first_version =
                               static_cast<std::uint64_t>(time_now().time_since_epoch().count()))
        : first_version_(first_version) {}

    // News may have been missed.
    void wake_all();
    LiveProgress read(Id submission);
    void watch(Id submission, std::uint64_t seen, std::function<void()> notify);
    // The version grows by one, unless `change` raises it further.
    void update(Id submission, const std::function<void(LiveProgress&)>& change);

private:
    struct Notice {
        LiveProgress progress;
        std::vector<std::function<void()>> watchers;
    };

    Notice& notice_of(Id submission);

    // From the clock, so that no version of an earlier run of the server comes again.
    const std::uint64_t first_version_;
    std::mutex mutex_;
    std::map<Id, Notice> notices_;
    std::deque<Id> oldest_first_;
};

}  // namespace judge::worker
