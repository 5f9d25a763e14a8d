#include "grade/feedback_cache.hpp"

#include "base/json.hpp"
#include "base/version.hpp"
#include "engine/package_setup.hpp"
#include "engine/sources.hpp"

namespace nlohmann {

template <>
struct adl_serializer<judge::Blob> {
    static void to_json(json& to, const judge::Blob& blob) { to = blob.text(); }
    static void from_json(const json& from, judge::Blob& blob) {
        blob = judge::Blob::of(from.get_ref<const std::string&>());
    }
};

template <>
struct adl_serializer<judge::Duration> {
    static void to_json(json& to, judge::Duration time) { to = time.count(); }
    static void from_json(const json& from, judge::Duration& time) {
        time = judge::Duration(from.get<judge::Duration::rep>());
    }
};

template <typename Value>
struct adl_serializer<std::optional<Value>> {
    static void to_json(json& to, const std::optional<Value>& value) {
        to = value ? json(*value) : json();
    }
    static void from_json(const json& from, std::optional<Value>& value) {
        value = from.is_null() ? std::nullopt : std::optional(from.get<Value>());
    }
};

}  // namespace nlohmann

namespace judge {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, line, column)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evidence, input, answer, output, error_output, in_output,
                                   in_answer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Picture, text, svg)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Hint, id, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Counterexample, verdict, message, evidence, from_test,
                                   is_minimal, picture)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Crash, id, line, source_line, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GrowthPoint, input_size, cpu, memory, over_limit, reference_cpu,
                                   reference_memory)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Growth, kind, measure, points, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Explanation, counterexample, note, hints, crash, growth)

namespace {

constexpr std::string_view kFeedbackKind = "feedback";
constexpr Bytes kLargestEvidenceToKeep = 16 * kMiB;

bool is_worth_keeping(const Evidence& evidence) {
    return evidence.input.size() + evidence.answer.size() + evidence.output.size() <=
           kLargestEvidenceToKeep;
}

// A fault may have passed by the next run.
bool is_worth_keeping(const Explanation& explanation) {
    return !explanation.note.english().starts_with(say("explain.incomplete", "").english()) &&
           (!explanation.counterexample || is_worth_keeping(explanation.counterexample->evidence));
}

void add_source(Hasher& hasher, const std::function<Source()>& read) {
    try {
        const Source source = read();
        hasher.add(source.language->row_hash);
        for (const std::vector<SourceFile>* files : {&source.units, &source.headers}) {
            hasher.add(files->size());
            for (const SourceFile& file : *files) {
                hasher.add(file.path).add(file.text);
            }
        }
    } catch (const std::runtime_error&) {
        hasher.add("unreadable");  // whatever needs the program says so
    }
}

// As they would be built, but without building them.
void add_programs(Hasher& hasher, const Problem& problem, const Languages& languages) {
    const auto add_tool = [&](const ProgramFiles& files) {
        add_source(hasher, [&] { return read_tool(problem, files, languages); });
        hasher.add(static_cast<int>(files.convention));
    };
    for (const auto& program : {problem.reference, problem.validator, problem.checker,
                                problem.generator, problem.shrinker, problem.visualizer}) {
        hasher.add(program.has_value());
        if (program) {
            add_tool(*program);
        }
    }
    for (const InputValidator& validator : problem.input_validators) {
        add_tool(validator.files);
    }
    for (const KnownSolution& model : problem.solutions) {
        if (problem.package && model.is_model()) {
            add_source(hasher,
                       [&] { return read_solution(problem, model.path, model.hints, languages); });
        }
    }
}

Digest key_without_tests(const Problem& problem, const Languages& languages) {
    Hasher hasher;
    hasher.add(judge_build_id()).add(problem.checker_args).add(problem.interactive);
    hasher.add(problem.limits.time.count()).add(problem.limits.memory).add(problem.limits.output);
    hasher.add(problem.limits.has_language_factors);
    add_programs(hasher, problem, languages);
    for (const auto& [language, folder] : problem.includes) {
        hash_tree(folder, hasher);
    }
    for (const Test& test : problem.tests) {
        if (test.checker_args && test.checker_args != problem.checker_args) {
            hasher.add(test.name).add(*test.checker_args);
        }
        for (const Args& args : test.validator_args) {
            hasher.add(args);
        }
    }
    for (const Group& group : problem.groups) {
        if (group.hidden) {
            hasher.add(group.name);
        }
    }
    return hasher.finish();
}

// The test that an explanation starts from.
std::optional<size_t> first_open_failure(const Result& result) {
    for (size_t test = 0; test < result.tests.size(); ++test) {
        if (result.tests[test].verdict == result.verdict &&
            !result.groups[result.tests[test].group].group.hidden) {
            return test;
        }
    }
    return std::nullopt;
}

}  // namespace

Digest key_of_source(const Source& source) {
    return key_of(source.language->row_hash, source.units.front().text);
}

FeedbackCache::FeedbackCache(Revision& revision)
    : revision_(revision),
      inputs_(revision),
      problem_key_(key_without_tests(revision.problem(), revision.engine().languages)) {}

Digest FeedbackCache::key_on_test(const Source& source, const Result& result,
                                  std::optional<size_t> test) {
    const TestHashes hashes = test ? revision_.tests().hashes(*test) : TestHashes();
    return key_of(problem_key_, key_of_source(source), result.record.compiler,
                  code_of(result.verdict), test ? result.tests[*test].name : "", hashes.input,
                  hashes.answer);
}

void FeedbackCache::keep_or_restore_evidence(const Source& source, Result& result) {
    if (!result.first_failure || result.first_failure != first_open_failure(result)) {
        return;
    }
    const Cache& cache = revision_.engine().cache;
    const Digest key = key_of("evidence", key_on_test(source, result, result.first_failure));
    if (!result.evidence) {
        if (const std::optional<std::string> kept = cache.get_text(kFeedbackKind, key)) {
            result.evidence = unpack_json(*kept).get<Evidence>();
        }
    } else if (is_worth_keeping(*result.evidence)) {
        cache.put_text(kFeedbackKind, key, pack_json(*result.evidence));
    }
}

Explanation FeedbackCache::explanation(const Source& source, const Result& result,
                                       const Effort& effort) {
    if (!result.first_failure) {  // no program runs for these
        return explain(inputs_, source, result, Reader::kStudent, effort);
    }
    const Cache& cache = revision_.engine().cache;
    const Digest key =
        key_of("explanation", key_on_test(source, result, first_open_failure(result)));
    if (const std::optional<std::string> kept = cache.get_text(kFeedbackKind, key)) {
        return unpack_json(*kept).get<Explanation>();
    }
    Explanation found = explain(inputs_, source, result, Reader::kStudent, effort);
    if (is_worth_keeping(found)) {
        cache.put_text(kFeedbackKind, key, pack_json(found));
    }
    return found;
}

}  // namespace judge
