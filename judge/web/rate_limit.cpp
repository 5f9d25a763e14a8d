#include "web/rate_limit.hpp"

namespace judge::web {
namespace {

template <typename Edit>
void change_count(Store& store, const RateLimit& limit, const std::string& key, Edit edit) {
    store.change(
        "passing/limit/" + key_of(limit.name, key),
        [&](std::string& value, Timestamp now) {
            Timestamp full_again(std::strtoll(value.c_str(), nullptr, 10) * 1ms);
            edit(full_again, now);
            value = std::to_string(full_again.time_since_epoch().count());
        },
        time_now() + 1h);
}

}  // namespace

Duration RateLimit::take(Timestamp& full_again, Timestamp now) const {
    const Timestamp after_this = std::max(full_again, now) + interval;
    const Duration wait = std::max(0ms, after_this - now - burst * interval);
    full_again = wait == 0s ? after_this : full_again;
    return wait;
}

Duration RateLimit::take(Store& store, const std::string& key) const {
    Duration wait{};
    change_count(store, *this, key,
                 [&](Timestamp& full_again, Timestamp now) { wait = take(full_again, now); });
    return wait;
}

void RateLimit::give_back(Store& store, const std::string& key) const {
    change_count(store, *this, key,
                 [&](Timestamp& full_again, Timestamp) { full_again -= interval; });
}

}  // namespace judge::web
