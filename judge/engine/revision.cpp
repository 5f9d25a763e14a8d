#include "engine/revision.hpp"

#include "engine/outcome.hpp"
#include "engine/package_setup.hpp"
#include "engine/sources.hpp"

namespace judge {

Revision::Revision(Engine& engine, Problem problem)
    : engine_(engine),
      problem_(ready_for_judging(engine, std::move(problem))),
      tools_(engine, problem_),
      tests_(engine, problem_, tools_) {}

Build Revision::build(const Source& solution) {
    return engine_.compiler.build(with_includes(problem_, solution, engine_.languages));
}

std::unique_ptr<TestRunner> Revision::admit(Program program, bool reuse_results) {
    return std::make_unique<TestRunner>(engine_, problem_, tools_, tests_, std::move(program),
                                        reuse_results);
}

std::optional<Text> Revision::fault_of(size_t test) {
    return faults_.get(test, [&] {
        const std::optional<Text> fault = fault_of_input(test);
        return fault ? fault : fault_of_answer(test);
    });
}

std::optional<Text> Revision::fault_of_input(size_t test) try {
    if (const Test& files = problem_.tests[test]; problem_.package) {
        const auto complaint = tools_.input_validators().complaint(
            tests_.load(test).input, tests_.hashes(test).input, files.validator_args);
        return complaint ? std::optional(say("test.invalid", files.name, *complaint))
                         : std::nullopt;
    }
    if (tools_.is_known_valid(tests_.hashes(test).input)) {
        return std::nullopt;
    }
    const Test& files = problem_.tests[test];
    const std::string name = files.recipe ? files.name : files.input.string();
    const auto complaint = tools_.admit_input(tests_.load(test).input, name).complaint;
    return complaint ? std::optional(say("test.invalid", name, *complaint)) : std::nullopt;
} catch (const std::exception& error) {
    return text_of(error);
}

// The problem's answer outweighs any one submission, which may behave otherwise on this machine.
std::optional<Text> Revision::fault_of_package_answer(size_t test) {
    const bool may_fail_tests =
        std::ranges::any_of(problem_.package->subtasks, &Subtask::is_lenient);
    std::optional<Text> fault;
    for (size_t i = 0; i < problem_.solutions.size() && !may_fail_tests; ++i) {
        const std::unique_ptr<TestRunner>& model = models_.get(i, [&] {
            const KnownSolution& solution = problem_.solutions[i];
            auto program = solution.is_model() ? build_package_solution(engine_, problem_, solution)
                                               : std::nullopt;
            return program ? admit(std::move(*program), engine_.options.reuse_results) : nullptr;
        });
        const TestResult result = model ? model->attempt(test).result : TestResult();
        if (result.verdict == Verdict::kAC) {
            return std::nullopt;
        }
        if (result.verdict == Verdict::kWA && !fault) {
            fault = say("test.disagrees", problem_.tests[test].name + ".ans", result.message);
        }
    }
    return fault;
}

std::optional<Text> Revision::fault_of_answer(size_t test) try {
    if (problem_.package) {
        return fault_of_package_answer(test);
    }
    const Test& files = problem_.tests[test];
    // A generated test's answer is the reference's output already.
    if (!problem_.reference || (files.recipe && !problem_.interactive)) {
        return std::nullopt;
    }
    TestRunner& reference = *reference_.get(0, [&] {
        return admit(tools_.program("reference", problem_.reference),
                     engine_.options.reuse_results);
    });
    // Only a wrong answer speaks against the test. A slow reference shows as its own verdict.
    const TestResult result = reference.attempt(test).result;
    if (problem_.interactive &&
        (result.verdict == Verdict::kWA ||
         has_stalled(result, reference.program().language(), problem_.limits))) {
        return say("interactive.reference_fails", files.name, result.message);
    }
    if (result.verdict == Verdict::kWA) {
        return say("test.disagrees", files.answer.string(), result.message);
    }
    return std::nullopt;
} catch (const std::exception& error) {
    return text_of(error);
}

}  // namespace judge
