#include "engine/result_cache.hpp"

#include "base/json.hpp"
#include "base/version.hpp"

namespace judge {
namespace {

constexpr std::string_view kResultsKind = "results";

Json row_of(const std::optional<Score>& score) {
    return score ? Json::array({score->value, score->is_multiplier}) : Json();
}

std::optional<Score> score_from(const Json& row) {
    return row.is_null() ? std::nullopt
                         : std::optional(Score{row.at(0).get<double>(), row.at(1).get<bool>()});
}

}  // namespace

ResultCache::ResultCache(const Engine& engine, const Digest& key, bool recall)
    : cache_(engine.cache),
      key_(key_of(key, judge_build_id(), name_of(engine.sandbox.isolation()))) {
    if (recall) {
        adopt_stored();
    }
}

void ResultCache::adopt_stored() {
    const std::optional<std::string> bytes = cache_.get_text(kResultsKind, key_);
    if (!bytes) {
        return;
    }
    for (const Json& row : unpack_json(*bytes)) {
        results_.try_emplace(row.at(0).get<Digest>(),
                             TestResult{.verdict = row.at(1).get<Verdict>(),
                                        .message = row.at(2).get<Text>(),
                                        .cpu = Duration(row.at(3).get<Duration::rep>()),
                                        .wall = Duration(row.at(4).get<Duration::rep>()),
                                        .memory = row.at(5).get<Bytes>(),
                                        .runs = row.at(6).get<int>(),
                                        .reused = true,
                                        .score = score_from(row.at(7)),
                                        .staff_message = row.at(8).get<std::string>()});
    }
}

ResultCache::~ResultCache() {
    if (!changed_) {
        return;
    }
    try {
        // The same program may have met other tests: in another problem, or in another judge.
        adopt_stored();
        Json rows = Json::array();
        for (const auto& [test, result] : results_) {
            rows.push_back({test, result.verdict, result.message, result.cpu.count(),
                            result.wall.count(), result.memory, result.runs, row_of(result.score),
                            result.staff_message});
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

}  // namespace judge
