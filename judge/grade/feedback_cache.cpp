#include "grade/feedback_cache.hpp"
#include "explain/counterexample/inferred_format.hpp"

#include "base/version.hpp"
#include "engine/stored_form.hpp"

namespace judge::grade {
namespace {

constexpr std::string_view kFeedbackKind = "feedback";
constexpr Bytes kLongestTextToKeep = 8 * kMiB;

// A fault may have passed by the next run.
bool is_worth_keeping(const Explanation& explanation) {
    return !explanation.note.english().starts_with(say("explain.incomplete", "").english());
}

}  // namespace

FeedbackCache::FeedbackCache(Revision& revision)
    : revision_(revision), inputs_(revision), helpers_key_(revision.tools().helpers_key()) {}

// Only the one test takes part: its result is reused, without evidence, when another is added.
Digest FeedbackCache::key_on_test(const Source& source, const Result& result,
                                  std::optional<size_t> test) {
    return key_of(judge_build_id(), revision_.rules_hash(*source.language), helpers_key_,
                  source.key(), source.name, result.record.compiler,
                  problem::code_of(result.verdict), test ? result.tests[*test].name : "",
                  test ? revision_.test_hash(*test) : "", test == result.first_failure);
}

template <typename Value>
std::optional<Value> FeedbackCache::recall(const Digest& key) const {
    const Engine& engine = revision_.engine();
    const std::optional<std::string> kept =
        engine.options.reuse_results ? engine.cache.get_text(kFeedbackKind, key) : std::nullopt;
    return kept ? std::optional(engine::from_stored_form<Value>(unpack_json(*kept))) : std::nullopt;
}

template <typename Value>
void FeedbackCache::keep(const Digest& key, const Value& value) const {
    revision_.engine().cache.put_text(kFeedbackKind, key,
                                      pack_json(engine::stored_form(value, kLongestTextToKeep)));
}

void FeedbackCache::keep_or_restore_evidence(const Source& source, Result& result) {
    if (!result.first_failure ||
        result.first_failure != explain::test_to_explain(result, explain::Reader::kStudent)) {
        return;
    }
    const Digest key = key_of("evidence", key_on_test(source, result, result.first_failure));
    if (result.evidence) {
        keep(key, *result.evidence);
    } else {
        result.evidence = recall<engine::Evidence>(key);
    }
}

Explanation FeedbackCache::explanation(const Source& source, const Result& result,
                                       const explain::Effort& effort) {
    const explain::Stages stages{.depth = revision_.problem().feedback};
    if (!result.first_failure) {  // no program runs for these
        return explain::explain(inputs_, source, result, explain::Reader::kStudent, effort, stages);
    }
    const Digest key = key_of(
        "explanation", static_cast<size_t>(stages.depth), explain::examples_key(revision_),
        key_on_test(source, result, explain::test_to_explain(result, explain::Reader::kStudent)));
    if (std::optional<Explanation> kept = recall<Explanation>(key)) {
        return std::move(*kept);
    }
    Explanation found =
        explain::explain(inputs_, source, result, explain::Reader::kStudent, effort, stages);
    if (is_worth_keeping(found)) {
        keep(key, found);
    }
    return found;
}

}  // namespace judge::grade
