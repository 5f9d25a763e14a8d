#include "grade/ledger.hpp"

#include "base/json.hpp"
#include "base/version.hpp"

namespace judge {
namespace {

constexpr std::string_view kLedgerKind = "results";

}  // namespace

Ledger::Ledger(const Engine& engine, const Digest& key, bool recall)
    : cache_(engine.cache),
      key_(key_of(key, judge_build_id(), name_of(engine.sandbox.isolation()))) {
    if (recall) {
        adopt_stored();
    }
}

void Ledger::adopt_stored() {
    const std::optional<std::string> bytes = cache_.get_text(kLedgerKind, key_);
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
                                        .reused = true});
    }
}

Ledger::~Ledger() {
    if (!changed_) {
        return;
    }
    try {
        // The same program may have met other tests: in another problem, or in another judge.
        adopt_stored();
        Json rows = Json::array();
        for (const auto& [test, result] : results_) {
            rows.push_back({test, result.verdict, result.message, result.cpu.count(),
                            result.wall.count(), result.memory, result.runs});
        }
        cache_.put_text(kLedgerKind, key_, pack_json(rows));
    } catch (const std::exception&) {
        // The tests run again next time.
    }
}

std::optional<TestResult> Ledger::find(const Digest& test) const {
    const std::lock_guard lock(mutex_);
    const auto found = results_.find(test);
    return found == results_.end() ? std::nullopt : std::optional(found->second);
}

void Ledger::record(const Digest& test, const TestResult& result) {
    const std::lock_guard lock(mutex_);
    results_[test] = result;
    changed_ = true;
}

}  // namespace judge
