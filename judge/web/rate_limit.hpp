#pragma once

#include "store/store.hpp"

namespace judge::web {

// Gives each key `burst` turns at once, and one more per `interval`. The count is in the store, so
// it holds across servers.
struct RateLimit {
    std::string_view name;
    int burst = 0;
    std::chrono::milliseconds interval;

    // Zero if a turn was taken, and else how long it is until there is one.
    Duration take(Store& store, const std::string& key) const;
    void give_back(Store& store, const std::string& key) const;
    // The rule itself, on the time at which all turns are back.
    Duration take(Timestamp& full_again, Timestamp now) const;
};

}  // namespace judge::web
