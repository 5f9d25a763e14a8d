#pragma once

#include <functional>
#include <future>
#include <map>
#include <mutex>

namespace judge {

// The cores that this process may use.
unsigned available_cores();

// Calls `work` for 0 to count - 1, starting the calls in that order on up to `jobs` threads. The
// first exception stops further calls, and is thrown once the running ones have ended.
void parallel_for(size_t count, unsigned jobs, const std::function<void(size_t)>& work);

// Works out each key's value once, however many threads ask. Those who ask meanwhile wait, and
// share a failure too; a later caller tries again.
template <typename Key, typename Value>
class Memo {
public:
    template <typename Compute>
    const Value& get(const Key& key, Compute compute) {
        std::unique_lock lock(mutex_);
        if (const auto known = values_.find(key); known != values_.end()) {
            const std::shared_future<Value> value = known->second;
            lock.unlock();
            return value.get();
        }
        std::promise<Value> promise;
        const std::shared_future<Value> value = values_[key] = promise.get_future().share();
        lock.unlock();
        try {
            promise.set_value(compute());
        } catch (...) {
            promise.set_exception(std::current_exception());
            lock.lock();
            values_.erase(key);
            throw;
        }
        return value.get();
    }

private:
    std::mutex mutex_;
    std::map<Key, std::shared_future<Value>> values_;
};

}  // namespace judge
