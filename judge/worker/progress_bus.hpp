#pragma once

#include "worker/progress_board.hpp"

namespace judge::worker {

// Carries live progress, and word of new jobs, to every process that shares the store.
class ProgressBus {
public:
    // `on_jobs` must stay callable until stop().
    ProgressBus(Store& store, std::function<void()> on_jobs);

    ProgressBoard& board() { return board_; }
    void tell(Id submission, const LiveProgress& progress);
    void tell_of_jobs();
    void start();
    void stop() { listener_ = {}; }

private:
    void hear(const std::string& news);

    Store& store_;
    const std::function<void()> on_jobs_;
    ProgressBoard board_;
    std::jthread listener_;
};

}  // namespace judge::worker
