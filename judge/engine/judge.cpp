#include "engine/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/version.hpp"
#include "engine/harness/driver_faults.hpp"
#include "engine/harness/memory_check.hpp"
#include "engine/outcome.hpp"
#include "engine/rules/spare_files.hpp"
#include "engine/schedule.hpp"
#include "engine/score.hpp"

namespace judge::engine {
namespace {

void announce(const JudgeOptions& options, Event::Kind kind, const Problem& problem) {
    if (options.listener) {
        options.listener({.kind = kind, .total = problem.tests.size()});
    }
}

// What else must be built might as well be built meanwhile.
compile::Build build_beside_checker(Revision& revision, const Source& source, unsigned jobs) {
    compile::Build build;
    std::vector<std::function<void()>> tasks{[&] { build = revision.build(source); }};
    if (revision.problem().checker) {
        tasks.emplace_back([&] { revision.tools().checker_key(); });
    }
    if (revision.problem().checks_memory && jobs > 1) {
        tasks.emplace_back([&] {
            try {
                build_for_memory_check(revision.engine(), revision.tools().with_driver(source));
            } catch (const JudgeError&) {
                // The source may not build at all; if it does, its first test says so.
            }
        });
    }
    parallel_for(tasks.size(), jobs, [&](size_t task) { tasks[task](); });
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

// Adds up the result, and finishes the failures that a reader may be shown.
void review_failures(Revision& revision, const Source& source, Result& result) {
    const auto review = [&](std::optional<size_t> test, std::optional<Evidence>& evidence) {
        if (!test || !evidence) {
            return;
        }
        TestResult& failure = result.tests[*test];
        if (failure.verdict == Verdict::kRE && !revision.problem().driver_files.empty()) {
            failure.message = with_driver_expectation(revision, source, failure.message, *evidence);
        }
        evidence->error_output = source.with_own_name(evidence->error_output);
    };
    const std::optional<size_t> visible = result.first_visible_failure();
    review(visible, result.visible_evidence);
    if (result.first_failure == visible) {
        result.evidence = result.visible_evidence;
    } else {
        review(result.first_failure, result.evidence);
    }
    add_up(revision.problem(), result);
    if (result.evidence && result.first_failure == visible) {
        result.visible_evidence.reset();
    }
}

void judge_source(Revision& revision, const Source& source, const JudgeOptions& options,
                  Result& result) {
    Engine& engine = revision.engine();
    const Problem& problem = revision.problem();
    if (const Text lack = lack_of_tests(problem); !lack.empty()) {
        throw JudgeError(lack);
    }
    if (!takes_language(problem, *source.language, engine.languages)) {
        result.verdict = Verdict::kCE;
        result.message =
            say("package.language", fmt::to_string(fmt::join(problem.languages, ", ")));
        return;
    }
    announce(options, Event::Kind::kCompiling, problem);
    const compile::Toolchain& toolchain =
        engine.compiler.toolchain(revision.tools().harness().built_as(*source.language));
    result.record.compiler = toolchain.version;
    result.record.flags = toolchain.flags();
    compile::Build build = build_beside_checker(revision, source, options.jobs);
    result.diagnostics = std::move(build.diagnostics);
    if (!build.program) {
        const Outcome outcome = outcome_of_failed(build);
        result.verdict = outcome.verdict;
        result.message = outcome.message;
    }
    if (!problem.driver_files.empty() || !problem.library.empty()) {
        review_driven_build(revision, source, result);
    }
    if (build.program) {
        if (Text broken = hold_to_rules(engine, problem, *build.program, source); !broken.empty()) {
            result.verdict = Verdict::kCE;
            result.message = std::move(broken);
            result.diagnostics.clear();  // warnings would be shown as the errors
            return;
        }
        announce(options, Event::Kind::kTesting, problem);
        const auto runner = revision.admit(std::move(*build.program), engine.options.reuse_results);
        std::vector<char> is_unbuilt(problem.tests.size());
        const auto attempt = [&](size_t test, const std::stop_token& stop) {
            TestRun test_run = judge_test(revision, *runner, test, stop);
            if (test_run.result.verdict == Verdict::kCE) {
                is_unbuilt[test] = 1;
                test_run.result.verdict = Verdict::kRE;
            }
            return test_run;
        };
        Schedule(problem, options).run(attempt, result);
        review_unbuilt_tests(revision, source, is_unbuilt, result);
        if (!result.tests.empty()) {
            review_failures(revision, source, result);
        }
    }
    if (!problem.library.empty() &&
        (!build.program ||
         std::ranges::count(result.tests, Verdict::kRE, &TestResult::verdict) != 0)) {
        if (const Text fault = fault_of_library(revision, *source.language); !fault.empty()) {
            throw JudgeError(fault);
        }
    }
}

}  // namespace

Text lack_of_tests(const Problem& problem) {
    if (problem.tests.empty()) {
        return say("problem.no_tests", problem.id, problem.tests_folder.string());
    }
    std::vector<bool> has_tests(problem.groups.size());
    for (const problem::Test& test : problem.tests) {
        has_tests[test.group] = true;
    }
    for (size_t group = 0; group < problem.groups.size(); ++group) {
        if (problem.groups[group].points > 0 && !has_tests[group]) {
            return say("problem.empty_group", problem.id, problem.groups[group].name);
        }
    }
    return {};
}

bool has_test_limits(const Problem& problem) {
    return std::ranges::any_of(problem.tests, [](const problem::Test& test) {
        return test.time_limit || test.memory_limit;
    });
}

Result judge_solution(Revision& revision, const Source& source, const JudgeOptions& options) {
    const Problem& problem = revision.problem();
    Result result{.problem = problem.id,
                  .source_name = source.name,
                  .max_score = problem.max_score(),
                  .isolation = revision.engine().sandbox.isolation(),
                  .record = {.judge_version = std::string(judge_version()),
                             .language = source.language->id,
                             .source_hash = source.hash,
                             .limits = limits_for(*source.language, problem.limits),
                             .has_test_limits = has_test_limits(problem)}};
    for (const problem::Group& group : problem.groups) {
        result.groups.push_back({group});
    }
    try {
        judge_source(revision, source, options, result);
        result.record.tests_hash = revision.tests_hash();
        result.record.revision = revision.hash(*source.language);
    } catch (const compile::MissingToolchain&) {
        throw;
    } catch (const std::exception& error) {
        result.verdict = Verdict::kJE;
        result.score = 0;
        result.message = text_of(error);
    }
    return result;
}

}  // namespace judge::engine
