#include "engine/harness/interactive.hpp"

#include "engine/harness/panes.hpp"
#include "engine/outcome.hpp"
#include "engine/tools.hpp"
#include "sandbox/dialogue.hpp"

namespace judge::engine {

TestRun InteractiveHarness::run(const compile::Program& program, const TestCase& test,
                                const problem::ProblemLimits& limits, const std::stop_token& stop) {
    const auto is_accepted = [&](const sandbox::Facts& interactor) {
        try {
            return tools_.judgement_of(interactor, test.checker_args).accepted;
        } catch (const JudgeError&) {
            return false;  // thrown again below, unless the solution had failed before
        }
    };
    check::Judgement judgement;
    const auto converse = [&](const sandbox::Request& request) {
        sandbox::Dialogue dialogue = sandbox::run_dialogue(
            engine_.sandbox, request,
            tools_.checker_call({test.input, test.answer, {}, test.checker_args}), is_accepted,
            stop);
        sandbox::Facts& facts = dialogue.solution;
        if (dialogue.first_failure != sandbox::Dialogue::Failure::kSolution) {
            judgement = tools_.judgement_of(dialogue.interactor, test.checker_args);
            // However it ended after that, the interactor's word stands.
            facts.breach = sandbox::Breach::kNone;
            facts.signal = facts.exit_status = 0;
        }
        return std::move(facts);
    };
    auto [result, facts] = run_within(limits, program, test, converse);
    Evidence evidence = evidence_of_start(program, test, tools_.common_files().files);
    evidence.error_output = std::move(facts.error_output);
    evidence.panes.push_back({Pane::Role::kInteractorInput, test.input});
    evidence.panes.push_back({Pane::Role::kOutput, facts.output, judgement.in_output});
    if (result.verdict == Verdict::kAC) {
        take_judgement(result, std::move(judgement));
    } else if (has_stalled(result, program.language(), limits)) {
        result.message = say("interactive.stalled", result.message);
    }
    return {std::move(result), std::move(evidence), test};
}

// A slow reference does not speak against the test, but one that hangs does.
Text InteractiveHarness::fault_of_test(const problem::Test& test, const TestResult& reference,
                                       const Language& language) const {
    const bool has_hung =
        !problem_.is_read_only && has_stalled(reference, language, problem_.limits);
    return reference.verdict == Verdict::kWA || has_hung
               ? say("interactive.reference_fails", test.name, reference.message)
               : Text();
}

}  // namespace judge::engine
