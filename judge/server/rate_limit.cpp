#include "server/rate_limit.hpp"

namespace judge {

Duration RateLimit::take(const std::string& key, Clock::time_point now) {
    const std::lock_guard lock(mutex_);
    if (now >= next_sweep_) {
        std::erase_if(full_again_, [&](const auto& stored) { return stored.second <= now; });
        next_sweep_ = now + 1min;
    }
    Clock::time_point& full_again = full_again_[key];
    const Clock::time_point after_this = std::max(full_again, now) + interval_;
    const auto wait = std::chrono::ceil<Duration>(after_this - now - burst_ * interval_);
    if (wait > 0s) {
        return wait;
    }
    full_again = after_this;
    return 0s;
}

void RateLimit::give_back(const std::string& key) {
    const std::lock_guard lock(mutex_);
    if (const auto stored = full_again_.find(key); stored != full_again_.end()) {
        stored->second -= interval_;
    }
}

}  // namespace judge
