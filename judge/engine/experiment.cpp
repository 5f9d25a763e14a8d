#include "engine/experiment.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/harness/driver_faults.hpp"
#include "engine/outcome.hpp"
#include "engine/rules/spare_files.hpp"
#include "problem/comparison.hpp"

namespace judge::engine {
namespace {

// An interactor trusts its files, so it gets only a valid input, with a test's answer if it has
// one.
TestCase test_for_interactor(Revision& revision, const Trial& trial) {
    if (trial.complaint || !trial.unchecked.empty()) {
        throw UserError(trial.complaint ? say("interactive.invalid", *trial.complaint)
                                        : trial.unchecked);
    }
    const Digest hash = trial.test.given_hash();
    for (size_t test = 0; test < revision.problem().tests.size(); ++test) {
        if (revision.tests().hashes(test).given == hash) {
            return revision.tests().load(test);
        }
    }
    return revision.problem().reference ? revision.tools().harness().solve(trial.test) : trial.test;
}

// Where the tests take any wording, as they may of a usage message, so does a run.
TestCase recorded_like_tests(Revision& revision, const TestCase& given) {
    TestCase test = revision.tools().harness().record(given);
    const auto has_alike = [&](bool judges_output) {
        return std::ranges::any_of(revision.problem().tests, [&](const problem::Test& other) {
            return other.status == test.status && other.judges_output == judges_output;
        });
    };
    test.judges_output = !has_alike(false) || (test.status == 0 && has_alike(true));
    return test;
}

// If it cannot have an answer, the test expects nothing, and the experiment says why.
TestCase test_for(Revision& revision, const Trial& trial, Experiment& experiment) {
    if (trial.has_answer) {
        return trial.test;
    }
    if (!revision.problem().harness->has_answers) {
        return test_for_interactor(revision, trial);
    }
    const bool is_command = trial.test.is_command() || revision.problem().has_commands();
    experiment.unchecked = trial.complaint ? say("run.invalid", *trial.complaint) : trial.unchecked;
    try {
        Harness& harness = revision.tools().harness();
        if (experiment.unchecked.empty()) {
            if (problem::uses_patterns(revision.problem())) {
                throw JudgeError(say("compare.no_patterns"));
            }
            return is_command ? recorded_like_tests(revision, trial.test)
                              : harness.solve(trial.test);
        }
    } catch (const JudgeError& error) {
        experiment.unchecked = say("run.no_answer", error.text());
        experiment.lacks_answer = true;
    }
    TestCase test = trial.test;
    test.judges_output = false;
    test.status = is_command ? std::nullopt : test.status;
    return test;
}

}  // namespace

Trial own_trial(Revision& revision, TestCase given, const std::string& name) {
    if (given.input.empty() && (given.is_command() || revision.problem().has_commands())) {
        return {std::move(given)};
    }
    Tools::Admitted admitted = revision.tools().admit_input(given.input, name);
    given.input = admitted.input;
    return {.test = std::move(given), .complaint = std::move(admitted.complaint)};
}

Experiment run_experiment(Revision& revision, const Source& source, const Trial& trial,
                          const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    compile::Build build = revision.build(source);
    Experiment experiment{.diagnostics = build.diagnostics};
    if (!build.program) {
        const Outcome outcome = outcome_of_failed(build);
        experiment.result = {.verdict = outcome.verdict, .message = outcome.message};
        if (outcome.verdict == Verdict::kCE && outcome.message.empty()) {
            experiment.result.message = lack_of_library(revision, source, build.diagnostics);
        }
        return experiment;
    }
    if (Text broken = trial.heeds_rules
                          ? hold_to_rules(revision.engine(), problem, *build.program, source)
                          : Text();
        !broken.empty()) {
        return {.result = {.verdict = Verdict::kCE, .message = std::move(broken)}};
    }
    TestCase test = test_for(revision, trial, experiment);
    test.shows_all_files = trial.test.is_command() || problem.has_commands();
    TestRun test_run =
        revision.tools().harness().run(*build.program, test, limits_on(problem, test), stop);
    experiment.result = std::move(test_run.result);
    experiment.evidence = test_run.evidence.value_or(Evidence());
    experiment.evidence.error_output = source.with_own_name(experiment.evidence.error_output);
    return experiment;
}

}  // namespace judge::engine
