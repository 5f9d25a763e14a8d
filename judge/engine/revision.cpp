#include "engine/revision.hpp"

#include <algorithm>

#include "check/pattern.hpp"
#include "engine/lab/listing.hpp"
#include "engine/sources.hpp"
#include "engine/time_limit.hpp"
#include "problem/comparison.hpp"

namespace judge::engine {
namespace {

Problem supported(Problem problem) {
    Text features;
    for (const Text& feature : problem.unsupported) {
        features = features + (features.empty() ? "" : "; ") + feature;
    }
    if (!features.empty()) {
        throw JudgeError(say("package.unsupported", problem.id, features));
    }
    return problem;
}

}  // namespace

Revision::Revision(Engine& engine, Problem problem)
    : engine_(engine),
      problem_(settle_time_limit(engine, with_unit_tests(engine, supported(std::move(problem))))),
      tools_(engine, problem_),
      tests_(engine, problem_, tools_) {
    for (const problem::KnownSolution& solution : problem_.solutions) {
        if (!problem_.reference && solution.is_reference && build_if_possible(solution)) {
            problem_.reference = {.root = solution.path, .hints = solution.hints};
        }
    }
}

compile::Build Revision::build(const Source& solution) {
    return tools_.harness().build(tools_.with_driver(solution));
}

std::optional<compile::Program> Revision::build_if_possible(
    const problem::KnownSolution& solution) {
    if (!solution.is_optional) {
        return tools_.program("reference", problem::ProgramFiles{.root = solution.path});
    }
    try {
        return build(read_solution(problem_, solution, engine_.languages)).program;
    } catch (const compile::MissingToolchain&) {
        return std::nullopt;
    } catch (const UserError&) {
        return std::nullopt;
    }
}

std::unique_ptr<TestRunner> Revision::admit(compile::Program program, bool reuse_results) {
    return std::make_unique<TestRunner>(*this, std::move(program), reuse_results);
}

std::optional<Text> Revision::fault_of(size_t test) {
    return faults_.get(test, [&] {
        const std::optional<Text> fault = fault_of_input(test);
        return fault ? fault : fault_of_answer(test);
    });
}

std::optional<Text> Revision::fault_of_input(size_t test) try {
    const problem::Test& files = problem_.tests[test];
    const Digest& hash = tests_.hashes(test).input;
    // A validator reads stdin, which a command need not have.
    if ((files.input.empty() && !files.recipe && files.unit_key.empty()) ||
        tools_.validators().is_known_valid(hash, files.validator_args)) {
        return std::nullopt;
    }
    const Blob input = tests_.load(test).input;
    const std::string name = problem_.shown_name(files, files.input);
    const std::optional<Text> complaint =
        problem_.tests_are_exact ? tools_.validators().complaint(input, hash, files.validator_args)
                                 : tools_.admit_input(input, name).complaint;
    return complaint ? std::optional(say("test.invalid", name, *complaint)) : std::nullopt;
} catch (const std::exception& error) {
    return text_of(error);
}

// The answer outweighs any one of several references, which may behave otherwise on this machine.
std::optional<Text> Revision::fault_of_answer(size_t test) try {
    const problem::Test& files = problem_.tests[test];
    if (!problem_.checker && problem::mode_of(problem_, files) == "pattern") {
        if (const auto broken = check::broken_pattern_in(tests_.load(test).answer)) {
            return problem_.shown_name(files, files.answer) + ": " + *broken;
        }
    }
    // A generated test's answer is the reference's output already, and under lenient rules an
    // accepted solution may fail a test.
    if ((files.recipe && problem_.harness->has_answers && !problem_.checks_memory) ||
        std::ranges::any_of(problem_.scoring.subtasks, &problem::Subtask::is_lenient)) {
        return std::nullopt;
    }
    std::optional<Text> fault;
    for (size_t i = 0; i < problem_.solutions.size(); ++i) {
        const problem::KnownSolution& solution = problem_.solutions[i];
        const std::unique_ptr<TestRunner>& reference = references_.get(i, [&] {
            auto program = solution.is_reference ? build_if_possible(solution) : std::nullopt;
            return program ? admit(std::move(*program), engine_.options.reuse_results) : nullptr;
        });
        const TestResult result = reference ? reference->attempt(test).result : TestResult();
        // Where partial points are given, the reference need not earn them all.
        if (result.verdict == Verdict::kAC ||
            (result.score && problem_.scoring.uses_checker_score)) {
            return std::nullopt;
        }
        if (reference && !fault) {
            const Text found =
                tools_.harness().fault_of_test(files, result, reference->program().language());
            fault = found.empty() ? fault : found;
        }
    }
    return fault;
} catch (const std::exception& error) {
    return text_of(error);
}

}  // namespace judge::engine
