#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "engine/engine.hpp"
#include "engine/result.hpp"

namespace judge::engine {

// One program's results on many tests, kept as one cache entry. `key` covers all that the results
// depend on but the test, and each test's key covers the rest.
class ResultCache {
public:
    // With `recall` false it starts empty, and still records for later.
    ResultCache(const Engine& engine, const Digest& key, bool recall);
    ResultCache(const ResultCache&) = delete;
    ~ResultCache();

    std::optional<TestResult> find(const Digest& test) const;
    void record(const Digest& test, const TestResult& result);

private:
    // Adds what the cache has on tests that have no result here.
    void adopt_stored();

    const Cache& cache_;
    Digest key_;
    mutable std::mutex mutex_;
    std::map<Digest, TestResult> results_;
    bool changed_ = false;
};

}  // namespace judge::engine
