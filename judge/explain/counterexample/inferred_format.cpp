#include "explain/counterexample/inferred_format.hpp"

#include "base/version.hpp"
#include "input_format/infer.hpp"
#include "input_format/notation.hpp"

namespace judge::explain {
namespace {

constexpr std::string_view kFormatKind = "formats";

std::string reference_text(Revision& revision) {
    std::string text;
    if (const std::optional<problem::ProgramFiles>& reference = revision.problem().reference) {
        for (const compile::SourceFile& file :
             revision.tools().source("reference", *reference).units) {
            text += file.text;
        }
    }
    return text;
}

std::optional<input_format::Format> infer_from_tests(Revision& revision, bool must_admit_all) {
    const Problem& problem = revision.problem();
    std::vector<input_format::Sample> samples;
    for (size_t test = 0; test < problem.tests.size(); ++test) {
        const auto load = [&revision, test] { return revision.tests().load(test).input; };
        samples.push_back({load().size(), problem.groups[problem.tests[test].group].hidden, load});
    }
    return input_format::infer(std::move(samples), {.must_admit_all = must_admit_all,
                                                    .has_validator = !problem.validators.empty(),
                                                    .reference = reference_text(revision)});
}

}  // namespace

std::optional<input_format::Format> format_to_save(Revision& revision) {
    return infer_from_tests(revision, true);
}

std::optional<input_format::Format> format_for_examples(Revision& revision) {
    const Cache& cache = revision.engine().cache;
    const Digest key = key_of(judge_build_id(), examples_key(revision));
    std::optional<std::string> text = cache.get_text(kFormatKind, key);
    if (!text) {
        const std::optional<input_format::Format> inferred = infer_from_tests(revision, false);
        text = inferred ? input_format::to_text(*inferred) : "";
        cache.put_text(kFormatKind, key, *text);
    }
    return text->empty() ? std::nullopt
                         : std::optional(input_format::parse_format(*text, "the cache"));
}

Digest examples_key(Revision& revision) {
    Hasher hasher;
    hasher.add(revision.tools().helpers_key()).add(revision.tests_hash());
    for (const problem::Group& group : revision.problem().groups) {
        hasher.add(group.hidden);
    }
    return hasher.finish();
}

}  // namespace judge::explain
