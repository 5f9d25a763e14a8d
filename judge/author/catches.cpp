#include "author/catches.hpp"

#include "grade/sources.hpp"

#include <algorithm>

namespace judge {
namespace {

bool is_declared_to_pass(const KnownSolution& solution, const std::string& group) {
    if (solution.passes) {
        return std::ranges::count(*solution.passes, group) != 0;
    }
    return solution.expected == Verdict::kAC;
}

TestResult run_on(Jury& jury, const KnownSolution& solution, const TestData& data) {
    Engine& engine = jury.engine();
    try {
        Build build = jury.build(
            read_solution(jury.problem(), solution.path, solution.hints, engine.languages));
        if (!build.program) {
            return {.verdict = Verdict::kCE, .message = say("author.does_not_compile")};
        }
        return jury.admit(std::move(*build.program))->attempt(data).result;
    } catch (const MissingToolchain& missing) {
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

std::vector<Encounter> try_known_solutions(Jury& jury, const TestData& data,
                                           const std::string& group) {
    std::vector<Encounter> encounters;
    for (const KnownSolution& solution : jury.problem().solutions) {
        if (solution.expected != Verdict::kCE) {
            encounters.push_back({.solution = solution});
        }
    }
    parallel_for(encounters.size(), jury.engine().options.jobs, [&](size_t index) {
        Encounter& encounter = encounters[index];
        const TestResult result = run_on(jury, encounter.solution, data);
        encounter.verdict = result.verdict;
        encounter.message = result.message;
        encounter.caught = is_failure_on_test(result.verdict);
        encounter.surprising = encounter.caught && is_declared_to_pass(encounter.solution, group);
    });
    return encounters;
}

}  // namespace judge
