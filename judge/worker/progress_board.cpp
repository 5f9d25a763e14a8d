#include "worker/progress_board.hpp"

namespace judge::worker {
namespace {

// Those whose requests have timed out stay on the list until there is news.
constexpr size_t kMostWatchers = 64;
constexpr size_t kMostNotices = 20'000;

}  // namespace

ProgressBoard::Notice& ProgressBoard::notice_of(Id submission) {
    const auto [notice, is_new] =
        notices_.try_emplace(submission, Notice{{.version = first_version_}});
    if (is_new) {
        oldest_first_.push_back(submission);
    }
    if (oldest_first_.size() > kMostNotices) {
        notices_.erase(oldest_first_.front());
        oldest_first_.pop_front();
    }
    return notice->second;
}

void ProgressBoard::wake_all() {
    std::vector<std::function<void()>> watchers;
    {
        const std::lock_guard lock(mutex_);
        for (auto& [submission, notice] : notices_) {
            std::ranges::move(std::exchange(notice.watchers, {}), std::back_inserter(watchers));
        }
    }
    for (const auto& notify : watchers) {
        notify();
    }
}

LiveProgress ProgressBoard::read(Id submission) {
    const std::lock_guard lock(mutex_);
    const auto found = notices_.find(submission);
    return found == notices_.end() ? LiveProgress{.version = first_version_}
                                   : found->second.progress;
}

void ProgressBoard::watch(Id submission, std::uint64_t seen, std::function<void()> notify) {
    std::unique_lock lock(mutex_);
    Notice& notice = notice_of(submission);
    if (notice.progress.version != seen) {
        lock.unlock();
        return notify();
    }
    if (notice.watchers.size() == kMostWatchers) {
        notice.watchers.erase(notice.watchers.begin());
    }
    notice.watchers.push_back(std::move(notify));
}

void ProgressBoard::update(Id submission, const std::function<void(LiveProgress&)>& change) {
    std::unique_lock lock(mutex_);
    Notice& notice = notice_of(submission);
    const std::uint64_t version = notice.progress.version + 1;
    change(notice.progress);
    notice.progress.version = std::max(version, notice.progress.version);
    const auto watchers = std::exchange(notice.watchers, {});
    lock.unlock();
    for (const auto& notify : watchers) {
        notify();
    }
}

}  // namespace judge::worker
