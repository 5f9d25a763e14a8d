#include "classroom/feedback_store.hpp"

#include "base/json.hpp"
#include "base/version.hpp"
#include "grade/package_setup.hpp"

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

void add_program(Hasher& hasher, const std::optional<ProgramFiles>& program) {
    const ProgramFiles files = program.value_or(ProgramFiles());
    if (program && files.sources.empty()) {
        hash_tree(files.root, hasher);
    }
    for (const std::vector<fs::path>& paths : {files.sources, files.headers}) {
        hasher.add(paths.size());
        for (const fs::path& path : paths) {
            try {
                hasher.add(hash_of(open_file(files.root / path, kMaxTestFileSize)));
            } catch (const UserError&) {
                hasher.add("unreadable");  // whatever needs the program says so
            }
        }
    }
}

Digest key_without_tests(const Problem& problem) {
    Hasher hasher;
    hasher.add(judge_build_id()).add(problem.checker_args);
    hasher.add(problem.limits.time.count()).add(problem.limits.memory).add(problem.limits.output);
    for (const auto& program : {problem.reference, problem.validator, problem.checker,
                                problem.generator, problem.shrinker, problem.visualizer}) {
        add_program(hasher, program);
    }
    for (const auto& [language, folder] : problem.includes) {
        hash_tree(folder, hasher);
    }
    for (const Test& test : problem.tests) {
        if (test.checker_args && test.checker_args != problem.checker_args) {
            hasher.add(test.name).add(*test.checker_args);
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

FeedbackStore::FeedbackStore(Jury& jury)
    : jury_(jury), inputs_(jury), problem_key_(key_without_tests(jury.problem())) {}

Digest FeedbackStore::key_on_test(const Source& source, const Result& result,
                                  std::optional<size_t> test) {
    const TestHashes hashes = test ? jury_.tests().hashes(*test) : TestHashes();
    return key_of(problem_key_, key_of_source(source), result.record.compiler,
                  code_of(result.verdict), test ? result.tests[*test].name : "", hashes.input,
                  hashes.answer);
}

void FeedbackStore::keep_or_restore_evidence(const Source& source, Result& result) {
    if (!result.first_failure || result.first_failure != first_open_failure(result)) {
        return;
    }
    const Cache& cache = jury_.engine().cache;
    const Digest key = key_of("evidence", key_on_test(source, result, result.first_failure));
    if (!result.evidence) {
        if (const std::optional<std::string> kept = cache.get_text(kFeedbackKind, key)) {
            result.evidence = unpack_json(*kept).get<Evidence>();
        }
    } else if (is_worth_keeping(*result.evidence)) {
        cache.put_text(kFeedbackKind, key, pack_json(*result.evidence));
    }
}

Explanation FeedbackStore::explanation(const Source& source, const Result& result,
                                       const Effort& effort) {
    if (!result.first_failure) {  // no program runs for these
        return explain(inputs_, source, result, Reader::kStudent, effort);
    }
    const Cache& cache = jury_.engine().cache;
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
