#pragma once

#include <mutex>
#include <thread>

#include "store/database.hpp"

namespace judge::store {

using Hear = std::function<void(const std::string&)>;

// As many as are in use at once, so that no reader waits for another.
class Connections {
public:
    virtual ~Connections() = default;

    // It comes back when its last pointer goes.
    std::shared_ptr<Database> take(bool writes);

    virtual bool is_shared() const { return false; }
    virtual void announce(const std::string& /*news*/) {}
    virtual std::jthread listen(const Hear& /*hear*/) {
        return {};
    }  // NOLINT(performance-unnecessary-value-param)

protected:
    virtual std::unique_ptr<Database> connect() = 0;
    void close_all() { idle_.clear(); }

private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<Database>> idle_;
    std::mutex writer_;  // SQLite would have the others sleep and try again
};

}  // namespace judge::store
