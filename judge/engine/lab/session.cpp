#include "engine/lab/session.hpp"

#include "compile/framework.hpp"
#include "problem/course/unit_tests.hpp"

namespace judge::engine {

LabSession::Endings LabSession::run_those(
    const compile::Program& program, const std::function<bool(const problem::UnitTest&)>& is_wanted,
    const std::stop_token& stop) const {
    std::vector<const problem::UnitTest*> tests;
    for (const problem::UnitTest& test : harness_.listed()) {
        if (!test.is_skipped && is_wanted(test)) {
            tests.push_back(&test);
        }
    }
    Endings endings;
    for (UnitEnding& ending : harness_.run_all(program, tests, stop)) {
        endings.emplace(tests[endings.size()]->key, std::move(ending));
    }
    return endings;
}

UnitEnding LabSession::ending_of(const problem::UnitTest& test, const std::stop_token& stop) {
    if (!harness_.framework().shares_process) {
        return harness_.run_alone(program_, test, harness_.problem().limits, stop);
    }
    const auto any = [](const problem::UnitTest& /*other*/) { return true; };
    return endings_.get("whole", [&] { return run_those(program_, any, stop); }).at(test.key);
}

std::optional<UnitEnding> LabSession::visible_ending_of(const problem::UnitTest& test,
                                                        const std::stop_token& stop) {
    const std::optional<compile::Program>& program =
        visible_program_.get(0, [&] { return harness_.build_visible(program_).program; });
    if (!program) {
        return std::nullopt;
    }
    if (!harness_.framework().shares_process) {
        return harness_.run_alone(*program, test, harness_.problem().limits, stop);
    }
    const auto is_wanted = [&](const problem::UnitTest& other) {
        return !problem::is_hidden(harness_.problem(), other) &&
               ending_of(other, stop).result.verdict != Verdict::kTLE;
    };
    return endings_.get("visible", [&] { return run_those(*program, is_wanted, stop); })
        .at(test.key);
}

TestRun LabSession::run(size_t test, const std::stop_token& stop) {
    const Problem& problem = harness_.problem();
    const problem::UnitTest& unit = harness_.unit_test(problem.tests[test].unit_key);
    UnitEnding ending = ending_of(unit, stop);
    const Verdict verdict = ending.result.verdict;
    if (verdict == Verdict::kAC || !problem::has_hidden_unit_tests(problem) ||
        problem::is_hidden(problem, unit)) {
        return harness_.with_evidence(std::move(ending), unit);
    }
    // The words on a time limit are the judge's own, so it is not waited for twice.
    if (verdict == Verdict::kTLE) {
        return harness_.with_evidence({std::move(ending.result)}, unit);
    }
    std::optional<UnitEnding> visible = visible_ending_of(unit, stop);
    if (!visible || visible->result.verdict != verdict) {
        const bool passes_alone = visible && visible->result.verdict == Verdict::kAC;
        visible = {{.message = say(verdict == Verdict::kCE ? "unit.not_built_unseen"
                                   : passes_alone          ? "unit.fails_only_with_hidden"
                                                           : "unit.fails_unseen")}};
    }
    ending.result.message = std::move(visible->result.message);
    visible->result = std::move(ending.result);
    return harness_.with_evidence(std::move(*visible), unit);
}

}  // namespace judge::engine
