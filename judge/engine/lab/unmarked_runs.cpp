#include "engine/lab/unmarked_runs.hpp"

#include <numeric>

#include "base/error.hpp"
#include "engine/harness/driver_faults.hpp"
#include "engine/harness/memory_check.hpp"
#include "engine/outcome.hpp"
#include "engine/rules/spare_files.hpp"
#include "problem/course/unit_tests.hpp"

namespace judge::engine {
namespace {

// Of a lab with thousands of tests, the rest get only their verdicts and messages.
constexpr size_t kMostFailuresInFull = 30;
constexpr size_t kMostPassesInFull = 100;

// They run in the framework's order, and come back in that of `tests`.
std::vector<UnitEnding> endings_on(Revision& revision, const compile::Program& program,
                                   const std::vector<size_t>& tests, bool (*is_enough)(Verdict),
                                   const std::stop_token& stop) {
    const UnitHarness& lab = lab_of(revision);
    std::map<const problem::UnitTest*, size_t> places;  // by address, and so as they are listed
    for (const size_t test : tests) {
        places.emplace(&lab.unit_test(revision.problem().tests[test].unit_key), places.size());
    }
    std::vector<const problem::UnitTest*> units;
    units.reserve(places.size());
    for (const auto& [unit, place] : places) {
        units.push_back(unit);
    }
    std::vector<UnitEnding> endings(tests.size());
    auto place = places.begin();
    for (UnitEnding& ending : lab.run_all(program, units, stop, is_enough)) {
        endings[(place++)->second] = std::move(ending);
    }
    return endings;
}

void add_memory_faults(Revision& revision, const compile::Program& program,
                       const std::vector<size_t>& tests, std::vector<UnitEnding>& endings,
                       const std::stop_token& stop) {
    const std::optional<compile::Program> checked =
        build_for_memory_check(revision.engine(), program.source());
    for (size_t i = 0; checked && i < tests.size(); ++i) {
        if (TestResult& result = endings[i].result; result.verdict == Verdict::kAC) {
            result.message =
                memory_fault(revision, *checked, revision.tests().load(tests[i]), stop);
            result.verdict = result.message.empty() ? Verdict::kAC : Verdict::kRE;
        }
    }
}

// Adds the tests' results, in the words of a verdict, and returns their evidence.
std::vector<Evidence> try_unit_tests(Revision& revision, const Source& solution,
                                     const compile::Program& program,
                                     const std::vector<size_t>& tests, Result& result,
                                     const std::stop_token& stop) {
    const UnitHarness& lab = lab_of(revision);
    std::vector<UnitEnding> endings = endings_on(
        revision, program, tests, [](Verdict verdict) { return verdict == Verdict::kTLE; }, stop);
    if (revision.problem().checks_memory) {
        add_memory_faults(revision, program, tests, endings, stop);
    }
    std::vector<Evidence> evidence(tests.size());
    std::vector<char> is_unbuilt;
    size_t failures = 0;
    size_t passes = 0;
    for (size_t i = 0; i < tests.size(); ++i) {
        const problem::Test& test = revision.problem().tests[tests[i]];
        TestResult& ended = result.tests.emplace_back(endings[i].result);
        ended.name = test.name;
        ended.group = test.group;
        is_unbuilt.push_back(ended.verdict == Verdict::kCE ? 1 : 0);
        ended.verdict = ended.verdict == Verdict::kCE ? Verdict::kRE : ended.verdict;
        const bool has_failed = is_failure(ended.verdict);
        if (const std::optional<Text> fault =
                has_failed ? revision.fault_of(tests[i]) : std::nullopt) {
            throw JudgeError(*fault);
        }
        if (has_failed ? ++failures <= kMostFailuresInFull : ++passes <= kMostPassesInFull) {
            evidence[i] = lab.evidence_of(std::move(endings[i]), lab.unit_test(test.unit_key));
            evidence[i].error_output = solution.with_own_name(evidence[i].error_output);
        }
    }
    review_unbuilt_tests(revision, solution, is_unbuilt, result);
    return evidence;
}

}  // namespace

UnitHarness& lab_of(Revision& revision) {
    return dynamic_cast<UnitHarness&>(revision.tools().harness());
}

void require_visible_driver(Revision& revision) {
    const Problem& problem = revision.problem();
    // The reason names a file of hidden tests, so only `judge all` gives it.
    if (problem::has_hidden_unit_tests(problem) && !lab_of(revision).visible_part().works) {
        throw UserError(say("lab_run.entangled", problem.id));
    }
}

compile::Build build_with_visible_tests(Revision& revision, const Source& solution) {
    UnitHarness& lab = lab_of(revision);
    return problem::has_hidden_unit_tests(revision.problem())
               ? lab.build(revision.tools().with_driver(solution, lab.visible_driver()))
               : revision.build(solution);
}

std::vector<Experiment> run_visible_tests(Revision& revision, const Source& solution,
                                          const std::string& only, const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    std::vector<size_t> tests;
    for (size_t i = 0; i < problem.tests.size(); ++i) {
        if (const problem::Test& test = problem.tests[i];
            !problem.groups[test.group].hidden && (only.empty() || only == test.name)) {
            tests.push_back(i);
        }
    }
    if (tests.empty()) {
        throw UserError(say("lab_run.none_visible", problem.id));
    }
    require_visible_driver(revision);
    compile::Build build = build_with_visible_tests(revision, solution);
    if (const Text broken =
            build.program ? hold_to_rules(revision.engine(), problem, *build.program, solution)
                          : Text();
        !broken.empty()) {
        return {{.result = {.verdict = Verdict::kCE, .message = broken}}};
    }
    const Outcome outcome = build.program ? Outcome() : outcome_of_failed(build);
    Result result{
        .verdict = outcome.verdict, .message = outcome.message, .diagnostics = build.diagnostics};
    std::vector<Evidence> evidence;
    if (build.program) {
        evidence = try_unit_tests(revision, solution, *build.program, tests, result, stop);
    } else {
        review_driven_build(revision, solution, result);
    }
    if (result.tests.empty()) {
        return {{result.diagnostics, {.verdict = result.verdict, .message = result.message}}};
    }
    std::vector<Experiment> experiments;
    experiments.reserve(tests.size());
    for (size_t i = 0; i < tests.size(); ++i) {
        experiments.push_back({"", std::move(result.tests[i]), std::move(evidence[i])});
    }
    experiments.front().diagnostics = result.diagnostics;
    return experiments;
}

std::vector<TestResult> run_until_failure(Revision& revision, const compile::Program& program,
                                          const std::stop_token& stop) {
    std::vector<size_t> tests(revision.problem().tests.size());
    std::iota(tests.begin(), tests.end(), 0);
    return run_until_failure(revision, program, tests, stop);
}

std::vector<TestResult> run_until_failure(Revision& revision, const compile::Program& program,
                                          const std::vector<size_t>& tests,
                                          const std::stop_token& stop) {
    std::vector<TestResult> results;
    for (UnitEnding& ending : endings_on(revision, program, tests, problem::is_failure, stop)) {
        results.push_back(std::move(ending.result));
    }
    return results;
}

}  // namespace judge::engine
