#include "engine/harness/test_runner.hpp"

#include "base/strings.hpp"
#include "engine/harness/memory_check.hpp"
#include "engine/harness/unit_run.hpp"
#include "engine/outcome.hpp"
#include "engine/revision.hpp"

namespace judge::engine {
namespace {

constexpr int kMaxRuns = 3;

// The two builds' keys add this machine's compilers.
Digest results_key(Revision& revision, const compile::Program& program) {
    const Digest key = key_of(revision.rules_hash(program.language()), program.key(),
                              revision.tools().checker_key());
    // Copies share a build, but a leak is told under each one's own names.
    return revision.problem().checks_memory
               ? key_of(key, program.source().name, program.source().hash)
               : key;
}

problem::ProblemLimits limits_on(const Problem& problem, const TestData& data) {
    problem::ProblemLimits limits = problem.limits;
    limits.time = data.time_limit.value_or(limits.time);
    limits.memory = data.memory_limit.value_or(limits.memory);
    return limits;
}

// If the result is AC, it is that of the last call of `run`.
TestRun run_by(const std::function<sandbox::Facts(const sandbox::Request&)>& run,
               const compile::Program& program, const problem::ProblemLimits& limits,
               const Blob& input) {
    const Language& language = program.language();
    const problem::ProblemLimits own = limits_for(language, limits);
    if (program.static_size() > own.memory) {
        const Text message =
            say("run.globals", format_size(program.static_size()), format_size(own.memory));
        return {{.verdict = Verdict::kMLE, .message = message}, Evidence{.input = input}};
    }
    sandbox::Request request = program.request(sandbox_limits(language, own));
    request.input = input;
    sandbox::Facts facts = run(request);
    int runs = 1;
    for (; runs < kMaxRuns && is_narrow_timeout(facts, own); ++runs) {
        if (sandbox::Facts again = run(request); again.cpu < facts.cpu) {
            facts = std::move(again);
        }
    }
    Outcome outcome = outcome_of(facts, language, own);
    if (outcome.verdict == Verdict::kJE) {
        throw JudgeError(outcome.message);
    }
    return {
        {.verdict = outcome.verdict,
         .message = std::move(outcome.message),
         .cpu = facts.cpu,
         .wall = facts.wall,
         .memory = facts.memory,
         .runs = runs},
        Evidence{
            .input = input, .output = facts.output, .error_output = std::move(facts.error_output)}};
}

}  // namespace

TestRun run_solution(Engine& engine, const compile::Program& program,
                     const problem::ProblemLimits& limits, const Blob& input,
                     const std::stop_token& stop) {
    return run_by(
        [&](const sandbox::Request& request) { return engine.sandbox.run(request, stop); }, program,
        limits, input);
}

TestRunner::TestRunner(Revision& revision, compile::Program program, bool reuse_results)
    : revision_(revision),
      problem_(revision.problem()),
      program_(std::move(program)),
      results_(revision.engine(), results_key(revision, program_), reuse_results) {}

TestRun TestRunner::attempt(size_t test, const std::stop_token& stop) {
    const Digest key = revision_.test_hash(test);
    // What this very run recorded, for a test with the same content, does not count as reused.
    const std::optional<TestResult> known = results_.find(key);
    TestRun test_run =
        known && known->reused ? TestRun{*known} : attempt(revision_.tests().load(test), stop);
    if (!test_run.result.reused) {
        results_.record(key, test_run.result);
    }
    test_run.result.name = problem_.tests[test].name;
    test_run.result.group = problem_.tests[test].group;
    return test_run;
}

TestRun TestRunner::attempt(const TestData& data, const std::stop_token& stop,
                            std::optional<Duration> time) {
    problem::ProblemLimits limits = limits_on(problem_, data);
    limits.time = time.value_or(limits.time);
    check::Judgement judgement;
    const auto converse = [&](const sandbox::Request& request) {
        Tools::Interaction interaction = revision_.tools().interact(
            request, {data.input, data.answer, {}, data.checker_args}, stop);
        judgement = std::move(interaction.judgement);
        return std::move(interaction.solution);
    };
    const UnitRun unit;
    Outcome unit_outcome;
    const auto run_unit = [&](const sandbox::Request& request) {
        sandbox::Facts facts = revision_.engine().sandbox.run(unit.prepared(request), stop);
        unit_outcome = facts.exited_with(0) ? unit.outcome(facts) : Outcome();
        return facts;
    };
    TestRun test_run = problem_.interactive ? run_by(converse, program_, limits, data.input)
                       : problem_.is_lab
                           ? run_by(run_unit, program_, limits, data.input)
                           : run_solution(revision_.engine(), program_, limits, data.input, stop);
    Evidence& evidence = *test_run.evidence;
    evidence.answer = data.answer;
    evidence.is_dialogue = problem_.interactive;
    evidence.is_unit_test = problem_.is_lab;
    if (test_run.result.verdict == Verdict::kAC && problem_.is_lab) {
        test_run.result.verdict = unit_outcome.verdict;
        test_run.result.message = unit_outcome.message;
    } else if (test_run.result.verdict == Verdict::kAC) {
        if (!problem_.interactive) {
            judgement = revision_.tools().check(
                {data.input, data.answer, evidence.output, data.checker_args});
        }
        test_run.result.verdict = judgement.accepted ? Verdict::kAC : Verdict::kWA;
        test_run.result.message = std::move(judgement.message);
        test_run.result.score = judgement.score;
        test_run.result.staff_message = std::move(judgement.staff_message);
        evidence.in_output = judgement.in_output;
        evidence.in_answer = judgement.in_answer;
    } else if (problem_.interactive && has_stalled(test_run.result, program_.language(), limits)) {
        test_run.result.message = say("interactive.stalled", test_run.result.message);
    }
    if (problem_.checks_memory && test_run.result.verdict == Verdict::kAC) {
        check_memory(data, stop, test_run.result);
    }
    return test_run;
}

void TestRunner::check_memory(const TestData& data, const std::stop_token& stop,
                              TestResult& result) {
    const std::optional<compile::Program>& checked = for_memory_check_.get(
        0, [&] { return build_for_memory_check(revision_.engine(), program_.source()); });
    const Text fault = checked ? memory_fault(revision_.engine(), *checked,
                                              limits_on(problem_, data), data.input, stop)
                               : Text();
    if (!fault.empty()) {
        result.verdict = Verdict::kRE;
        result.message = fault;
    }
}

}  // namespace judge::engine
