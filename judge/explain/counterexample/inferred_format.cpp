#include "explain/counterexample/inferred_format.hpp"

#include "base/version.hpp"
#include "explain/counterexample/given.hpp"
#include "input_format/infer.hpp"
#include "input_format/notation.hpp"

namespace judge::explain {
namespace {

constexpr std::string_view kFormatKind = "formats";
constexpr size_t kMostFileSamples = 40;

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
        // A test of a wrong call says nothing of what a right one reads.
        if (const problem::Test& known = problem.tests[test];
            known.is_command() &&
            (known.input.empty() || (!must_admit_all && known.status.value_or(0) != 0))) {
            continue;
        }
        const auto load = [&revision, test] { return revision.tests().load(test).input; };
        samples.push_back({load().size(), problem.groups[problem.tests[test].group].hidden, load});
    }
    if (samples.empty()) {
        return std::nullopt;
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

std::string role_of_file(const engine::TestCase& test, const std::string& name) {
    const auto arg = std::ranges::find(test.args, name);
    return arg == test.args.end() ? name : "/" + std::to_string(arg - test.args.begin());
}

std::optional<input_format::Format> format_of_files(Revision& revision, const std::string& role) {
    const Problem& problem = revision.problem();
    std::vector<input_format::Sample> samples;
    for (size_t index = 0; index < problem.tests.size() && samples.size() < kMostFileSamples;
         ++index) {
        const problem::Test& test = problem.tests[index];
        if (!test.is_command() || test.status.value_or(0) != 0) {
            continue;
        }
        const engine::TestCase data = load_with_named_files(revision, index);
        for (const NamedBlob& file : data.files) {
            if (role_of_file(data, file.name) == role) {
                samples.push_back({file.content.size(), problem.groups[test.group].hidden,
                                   [content = file.content] { return content; }});
            }
        }
    }
    return samples.empty()
               ? std::nullopt
               : input_format::infer(std::move(samples), {.reference = reference_text(revision)});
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
