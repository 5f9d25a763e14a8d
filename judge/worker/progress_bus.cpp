#include "worker/progress_bus.hpp"

#include <fmt/format.h>

#include <sstream>

namespace judge::worker {
namespace {

constexpr size_t kMostVerdictsTold = 7000;  // a notification holds 8000 bytes

}  // namespace

ProgressBus::ProgressBus(Store& store, std::function<void()> on_jobs)
    : store_(store),
      on_jobs_(std::move(on_jobs)),
      board_(store.is_shared() ? ProgressBoard(0) : ProgressBoard()) {}

void ProgressBus::start() {
    listener_ = store_.listen([this](const std::string& news) { hear(news); });
}

void ProgressBus::tell(Id submission, const LiveProgress& progress) {
    if (!store_.is_shared()) {
        return board_.update(submission, [&](LiveProgress& shown) { shown = progress; });
    }
    const auto version = std::chrono::system_clock::now().time_since_epoch() / 1us;
    std::string news = fmt::format("{} {} {} {} ", submission, version,
                                   static_cast<int>(progress.stage), progress.total);
    for (size_t i = 0; i < std::min(progress.verdicts.size(), kMostVerdictsTold); ++i) {
        news += static_cast<char>('a' + static_cast<int>(progress.verdicts[i]));
    }
    store_.announce(news);
}

void ProgressBus::tell_of_jobs() {
    on_jobs_();
    store_.announce("jobs");
}

void ProgressBus::hear(const std::string& news) {
    std::istringstream words(news);
    Id submission = 0;
    LiveProgress progress;
    int stage = 0;
    if (!(words >> submission >> progress.version >> stage >> progress.total)) {
        if (news.empty()) {
            board_.wake_all();
        }
        return on_jobs_();
    }
    progress.stage = static_cast<LiveProgress::Stage>(stage);
    for (char letter = 0; words >> letter;) {
        progress.verdicts.push_back(static_cast<Verdict>(letter - 'a'));
    }
    board_.update(submission, [&](LiveProgress& shown) { shown = progress; });
}

}  // namespace judge::worker
