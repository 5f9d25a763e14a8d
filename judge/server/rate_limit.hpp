#pragma once

#include <map>
#include <mutex>
#include <string>

#include "base/units.hpp"

namespace judge {

// Gives each key `burst` turns at once, and one more per `interval`. Any thread may use it.
class RateLimit {
public:
    using Clock = std::chrono::steady_clock;

    RateLimit(int burst, Duration interval) : burst_(burst), interval_(interval) {}

    // Zero if a turn was taken, and else how long it is until there is one.
    Duration take(const std::string& key, Clock::time_point now = Clock::now());
    void give_back(const std::string& key);

private:
    const int burst_;
    const Duration interval_;
    std::mutex mutex_;
    std::map<std::string, Clock::time_point> full_again_;
    Clock::time_point next_sweep_;
};

}  // namespace judge
