#include "author/catches.hpp"

#include "engine/sources.hpp"

#include <algorithm>

namespace judge::author {
namespace {

bool is_declared_to_pass(const problem::KnownSolution& solution, const std::string& group) {
    if (solution.expected.passes) {
        return std::ranges::count(*solution.expected.passes, group) != 0;
    }
    return solution.expected.verdict == Verdict::kAC;
}

engine::TestResult run_on(Revision& revision, const problem::KnownSolution& solution,
                          const engine::TestCase& data) {
    Engine& engine = revision.engine();
    try {
        compile::Build build =
            revision.build(engine::read_solution(revision.problem(), solution, engine.languages));
        if (!build.program) {
            return {.verdict = Verdict::kCE, .message = say("author.does_not_compile")};
        }
        return revision.admit(std::move(*build.program))->attempt(data).result;
    } catch (const compile::MissingToolchain& missing) {
        return {.verdict = Verdict::kSkip, .message = missing.text()};
    } catch (const std::exception& fault) {
        return {.verdict = Verdict::kJE, .message = text_of(fault)};
    }
}

bool is_failure_on_test(Verdict verdict) {
    return verdict != Verdict::kAC && verdict != Verdict::kCE && verdict != Verdict::kJE &&
           verdict != Verdict::kSkip;
}

}  // namespace

std::vector<Encounter> try_known_solutions(Revision& revision, const engine::TestCase& data,
                                           const std::string& group) {
    std::vector<Encounter> encounters;
    for (const problem::KnownSolution& solution : revision.problem().solutions) {
        if (solution.expected.verdict != Verdict::kCE) {
            encounters.push_back({.solution = solution});
        }
    }
    parallel_for(encounters.size(), revision.engine().options.jobs, [&](size_t index) {
        Encounter& encounter = encounters[index];
        const engine::TestResult result = run_on(revision, encounter.solution, data);
        encounter.verdict = result.verdict;
        encounter.message = result.message;
        encounter.caught = is_failure_on_test(result.verdict);
        encounter.surprising = encounter.caught && is_declared_to_pass(encounter.solution, group);
    });
    return encounters;
}

}  // namespace judge::author
