#include "engine/experiment.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/outcome.hpp"
#include "problem/comparison.hpp"

namespace judge::engine {
namespace {

void check_output(Tools& tools, Experiment& experiment, const std::optional<Blob>& answer) {
    Evidence& evidence = experiment.evidence;
    try {
        evidence.answer = answer ? *answer : tools.solve(evidence.input);
    } catch (const JudgeError& error) {
        experiment.unchecked = say("run.no_answer", error.text());
        experiment.lacks_answer = true;
        return;
    }
    const check::Judgement judgement =
        tools.check({evidence.input, evidence.answer, evidence.output});
    evidence.in_output = judgement.in_output;
    evidence.in_answer = judgement.in_answer;
    experiment.result.verdict = judgement.accepted ? Verdict::kAC : Verdict::kWA;
    experiment.result.message = judgement.message;
    experiment.result.staff_message = judgement.staff_message;
}

// An interactor trusts its files, so it gets only a valid input, with a test's answer if it has
// one.
TestData data_for_interactor(Revision& revision, const Tools::Admitted& admitted) {
    if (admitted.complaint) {
        throw UserError(say("interactive.invalid", trim(*admitted.complaint)));
    }
    const Digest hash = hash_of(admitted.input);
    for (size_t test = 0; test < revision.problem().tests.size(); ++test) {
        if (revision.tests().hashes(test).input == hash) {
            return revision.tests().load(test);
        }
    }
    return {admitted.input,
            revision.problem().reference ? revision.tools().solve(admitted.input) : Blob()};
}

}  // namespace

Experiment run_experiment(Revision& revision, const Source& source, const Tools::Admitted& admitted,
                          const std::optional<Blob>& answer, const std::stop_token& stop) {
    const compile::Build build = revision.build(source);
    Experiment experiment{.diagnostics = build.diagnostics};
    if (!build.program) {
        const Outcome outcome = outcome_of_failed(build);
        experiment.result = {.verdict = outcome.verdict, .message = outcome.message};
        return experiment;
    }
    const bool is_dialogue = revision.problem().interactive;
    const TestRun test_run =
        is_dialogue
            ? revision.admit(*build.program)->attempt(data_for_interactor(revision, admitted))
            : run_solution(revision.engine(), *build.program, revision.problem().limits,
                           admitted.input, stop);
    experiment.result = test_run.result;
    experiment.evidence = test_run.evidence.value_or(Evidence());
    experiment.evidence.error_output = source.with_own_name(experiment.evidence.error_output);
    if (admitted.complaint) {
        experiment.unchecked = say("run.invalid", trim(*admitted.complaint));
    } else if (test_run.result.verdict == Verdict::kAC && !answer &&
               problem::uses_patterns(revision.problem())) {
        experiment.unchecked = say("run.no_answer", say("compare.no_patterns"));
        experiment.lacks_answer = true;
    } else if (test_run.result.verdict == Verdict::kAC && !is_dialogue) {
        check_output(revision.tools(), experiment, answer);
    }
    return experiment;
}

}  // namespace judge::engine
