#include "engine/result_cache.hpp"

#include "base/json.hpp"
#include "base/version.hpp"
#include "engine/stored_form.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view kResultsKind = "results";

}  // namespace

ResultCache::ResultCache(const Engine& engine, const Digest& key, bool recall)
    : cache_(engine.cache),
      key_(key_of(key, judge_build_id(), sandbox::name_of(engine.sandbox.isolation()))) {
    if (recall) {
        adopt_stored();
    }
}

void ResultCache::adopt_stored() {
    const std::optional<std::string> bytes = cache_.get_text(kResultsKind, key_);
    if (!bytes) {
        return;
    }
    const Json rows = unpack_json(*bytes);
    for (const auto& [test, row] : rows.items()) {
        if (const auto [place, is_new] = results_.try_emplace(test); is_new) {
            place->second = from_stored_form<TestResult>(row);
            place->second.reused = true;
        }
    }
}

ResultCache::~ResultCache() {
    if (!changed_) {
        return;
    }
    try {
        // The same program may have met other tests: in another problem, or in another judge.
        adopt_stored();
        Json rows;
        for (const auto& [test, result] : results_) {
            rows[test] = stored_form(result);
        }
        cache_.put_text(kResultsKind, key_, pack_json(rows));
    } catch (const std::exception&) {
        // The tests run again next time.
    }
}

std::optional<TestResult> ResultCache::find(const Digest& test) const {
    const std::lock_guard lock(mutex_);
    const auto found = results_.find(test);
    return found == results_.end() ? std::nullopt : std::optional(found->second);
}

void ResultCache::record(const Digest& test, const TestResult& result) {
    const std::lock_guard lock(mutex_);
    results_[test] = result;
    changed_ = true;
}

}  // namespace judge::engine
