#pragma once

#include <mutex>

#include "server/judging.hpp"

namespace judge {

// The live progress of submissions, and who waits for news of each. Any thread may use it.
class ProgressBoard {
public:
    LiveProgress read(Id submission);
    void watch(Id submission, std::uint64_t seen, std::function<void()> notify);
    void update(Id submission, const std::function<void(LiveProgress&)>& change);

private:
    struct Notice {
        LiveProgress progress;
        std::vector<std::function<void()>> watchers;
    };

    Notice& notice_of(Id submission);

    // From the clock, so that no version of an earlier run of the server comes again.
    const std::uint64_t first_version_ =
        static_cast<std::uint64_t>(time_now().time_since_epoch().count());
    std::mutex mutex_;
    std::map<Id, Notice> notices_;
};

}  // namespace judge
