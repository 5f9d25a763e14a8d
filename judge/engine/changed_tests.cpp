#include "engine/changed_tests.hpp"

#include <set>

namespace judge::engine {
namespace {

// Empty for a test that cannot be had.
std::vector<Digest> keys_of_tests(Revision& revision) {
    const Problem& problem = revision.problem();
    Tools& tools = revision.tools();
    const Digest programs =
        key_of(tools.helpers_key(), tools.source_key("checker", problem.checker),
               problem.harness->has_answers, problem.has_prompts, problem.is_on_terminal,
               tools.common_files().hash, problem.checks_memory, problem.limits.memory);
    std::vector<Digest> keys(problem.tests.size());
    for (size_t test = 0; test < keys.size(); ++test) {
        try {
            Hasher hasher;
            hasher.add(programs).add(revision.test_hash(test));
            for (const problem::Args& args : problem.tests[test].validator_args) {
                hasher.add(args);
            }
            keys[test] = hasher.finish();
        } catch (const JudgeError&) {
            // fault_since() says why.
        }
    }
    return keys;
}

// A server that leaves the judging to workers may have no compilers.
bool has_toolchains(Revision& revision) {
    const auto has = [&](const std::string& role,
                         const std::optional<problem::ProgramFiles>& files) {
        try {
            if (files) {
                revision.engine().compiler.toolchain(
                    *revision.tools().source(role, *files).language);
            }
        } catch (const compile::MissingToolchain&) {
            return false;
        } catch (const Error&) {
            // Building it says why.
        }
        return true;
    };
    const Problem& problem = revision.problem();
    return has("reference", problem.reference) && has("checker", problem.checker) &&
           has("generator", problem.generator) &&
           std::ranges::all_of(problem.validators, [&](const problem::Validator& validator) {
               return validator.is_optional || has("validator " + validator.name, validator.files);
           });
}

}  // namespace

Text fault_since(Revision& last, Revision& next) try {
    const std::vector<Digest> earlier = keys_of_tests(last);
    const std::set<Digest> known(earlier.begin(), earlier.end());
    const std::vector<Digest> keys = keys_of_tests(next);
    std::vector<size_t> changed;
    for (size_t test = 0; test < keys.size(); ++test) {
        next.tests().hashes(test);  // throws if a file is missing
        if (!known.contains(keys[test])) {
            changed.push_back(test);
        }
    }
    if (changed.empty() || !has_toolchains(next)) {
        return {};
    }
    next.tools().checker_key();  // without a reference, nothing else would build it
    std::vector<Text> faults(changed.size());
    parallel_for(changed.size(), next.engine().options.jobs, [&](size_t i) {
        next.tests().check_pins(changed[i], true);
        faults[i] = next.fault_of(changed[i]).value_or(Text());
    });
    const auto first = std::ranges::find_if_not(faults, &Text::empty);
    return first == faults.end() ? Text() : *first;
} catch (const Error& error) {
    return error.text();
}

}  // namespace judge::engine
