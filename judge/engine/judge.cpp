#include "engine/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/version.hpp"
#include "engine/outcome.hpp"
#include "engine/package_score.hpp"
#include "engine/schedule.hpp"

namespace judge {
namespace {

void announce(const JudgeOptions& options, Event::Kind kind, const Problem& problem) {
    if (options.listener) {
        options.listener({.kind = kind, .total = problem.tests.size()});
    }
}

// A group without tests would hand out its points for nothing, or withhold them.
void require_tests(const Problem& problem) {
    if (problem.tests.empty()) {
        throw JudgeError(say("problem.no_tests", problem.id, problem.tests_folder.string()));
    }
    for (size_t group = 0; group < problem.groups.size(); ++group) {
        if (problem.groups[group].points > 0 &&
            std::ranges::find(problem.tests, group, &Test::group) == problem.tests.end()) {
            throw JudgeError(say("problem.empty_group", problem.id, problem.groups[group].name));
        }
    }
}

// On a first run the checker is built too, so it might as well be built meanwhile.
Build build_beside_checker(Revision& revision, const Source& source, unsigned jobs) {
    Build build;
    parallel_for(revision.problem().checker ? 2 : 1, jobs, [&](size_t task) {
        if (task == 0) {
            build = revision.build(source);
        } else {
            revision.tools().checker_key();
        }
    });
    return build;
}

TestRun judge_test(Revision& revision, TestRunner& runner, size_t test,
                   const std::stop_token& stop) {
    std::optional<TestRun> test_run;
    Text error;
    try {
        test_run = runner.attempt(test, stop);
        if (test_run->result.verdict == Verdict::kAC) {
            return std::move(*test_run);
        }
    } catch (const std::exception& caught) {
        error = text_of(caught);
    }
    // After an error only the input is looked at, lest a checker that hangs be waited for twice.
    const std::optional<Text> fault =
        test_run ? revision.fault_of(test) : revision.fault_of_input(test);
    if (test_run && !fault) {
        return std::move(*test_run);
    }
    return {{.verdict = Verdict::kJE, .message = fault.value_or(error)}};
}

Digest hash_of_tests(Revision& revision) {
    Hasher hasher;
    for (size_t test = 0; test < revision.problem().tests.size(); ++test) {
        hasher.add(revision.problem().tests[test].name);
        try {
            const TestHashes& hashes = revision.tests().hashes(test);
            hasher.add(hashes.input).add(hashes.answer);
        } catch (const JudgeError&) {
            hasher.add("unusable");  // it was skipped, or has given JE
        }
    }
    return hasher.finish();
}

void add_up(Result& result, const Source& source) {
    for (GroupResult& group : result.groups) {
        group.passed = true;
    }
    for (const TestResult& test : result.tests) {
        result.groups[test.group].passed &= test.verdict == Verdict::kAC;
    }
    for (GroupResult& group : result.groups) {
        group.score = group.passed ? group.group.points : 0;
        result.score += group.score;
    }
    result.verdict = Verdict::kAC;
    if (result.first_failure) {
        result.verdict = result.tests[*result.first_failure].verdict;
        result.message = result.tests[*result.first_failure].message;
    }
    if (result.evidence) {
        result.evidence->error_output = source.with_own_name(result.evidence->error_output);
    }
}

bool takes_language(const Problem& problem, const Language& language, const Languages& languages) {
    return !problem.package || problem.package->languages.empty() ||
           std::ranges::any_of(problem.package->languages, [&](const std::string& code) {
               return languages.named(code) == &language;
           });
}

void judge_source(Revision& revision, const Source& source, const JudgeOptions& options,
                  Result& result) {
    Engine& engine = revision.engine();
    const Problem& problem = revision.problem();
    require_tests(problem);
    if (!takes_language(problem, *source.language, engine.languages)) {
        result.verdict = Verdict::kCE;
        result.message =
            say("package.language", fmt::to_string(fmt::join(problem.package->languages, ", ")));
        return;
    }
    announce(options, Event::Kind::kCompiling, problem);
    const Toolchain& toolchain = engine.compiler.toolchain(*source.language);
    result.record.compiler = toolchain.version;
    result.record.flags = toolchain.flags();
    Build build = build_beside_checker(revision, source, options.jobs);
    result.diagnostics = std::move(build.diagnostics);
    if (!build.program) {
        const Outcome outcome = outcome_of_failed(build);
        result.verdict = outcome.verdict;
        result.message = outcome.message;
    } else {
        announce(options, Event::Kind::kTesting, problem);
        const auto runner = revision.admit(std::move(*build.program), engine.options.reuse_results);
        const auto attempt = [&](size_t test, const std::stop_token& stop) {
            return judge_test(revision, *runner, test, stop);
        };
        Schedule(problem, options).run(attempt, result);
        add_up(result, source);
        if (problem.package) {
            apply_package_rules(problem, result);
        }
    }
    result.record.tests_hash = hash_of_tests(revision);
}

}  // namespace

Result judge_solution(Revision& revision, const Source& source, const JudgeOptions& options) {
    const Problem& problem = revision.problem();
    Result result{.problem = problem.id,
                  .source_name = source.name,
                  .max_score = problem.max_score(),
                  .isolation = revision.engine().sandbox.isolation(),
                  .record = {.judge_version = std::string(judge_version()),
                             .language = source.language->id,
                             .source_hash = source.hash,
                             .limits = limits_for(*source.language, problem.limits)}};
    for (const Group& group : problem.groups) {
        result.groups.push_back({group});
    }
    try {
        judge_source(revision, source, options, result);
    } catch (const MissingToolchain&) {
        throw;
    } catch (const std::exception& error) {
        result.verdict = Verdict::kJE;
        result.score = 0;
        result.message = text_of(error);
    }
    return result;
}

}  // namespace judge
