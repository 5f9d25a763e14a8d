#include "store/connections.hpp"

namespace judge::store {

std::shared_ptr<Database> Connections::take(bool writes) {
    const auto turn = std::make_shared<std::unique_lock<std::mutex>>(writer_, std::defer_lock);
    if (writes && !is_shared()) {
        turn->lock();
    }
    std::unique_ptr<Database> database;
    if (const std::lock_guard lock(mutex_); !idle_.empty()) {
        database = std::move(idle_.back());
        idle_.pop_back();
    }
    return {database ? database.release() : connect().release(), [this, turn](Database* used) {
                const std::lock_guard lock(mutex_);
                idle_.emplace_back(used);
            }};
}

}  // namespace judge::store
