#include "explain/localize/prover.hpp"

#include <algorithm>
#include <atomic>

#include "compile/framework.hpp"
#include "engine/lab/unmarked_runs.hpp"
#include "engine/rules/rules.hpp"

namespace judge::explain {
namespace {

// An edit that is built apart may well never end.
constexpr Duration kBriefProofTime = 200ms;
constexpr Bytes kLargestBriefInput = 4 * kKiB;
constexpr size_t kMostSlowCases = 6;

}  // namespace

Prover::Prover(const EditableSource& editable, const Cases& cases, const Case& failure,
               const Result& result, const Deadline& deadline)
    : editable_(editable),
      revision_(editable.revision()),
      cases_(cases),
      failure_(failure),
      result_(result),
      deadline_(deadline),
      runs_quickly_(editable.language().is_native() && !editable.is_lab() &&
                    (result.verdict == Verdict::kWA || result.verdict == Verdict::kRE)) {
    for (size_t test = 0; test < result.tests.size(); ++test) {
        (result.tests[test].verdict == Verdict::kAC ? passed_tests_ : other_tests_).push_back(test);
    }
}

std::optional<Repair> Prover::prove(const Repair& filtered, const Effort& effort) {
    const compile::Build build = revision_.engine().compiler.build(editable_.with(*filtered.edit));
    if (!build.program ||
        !engine::keeps_rules(revision_.engine(), revision_.problem(), *build.program)) {
        return std::nullopt;
    }
    const std::unique_ptr<engine::TestRunner> runner = revision_.admit(*build.program);
    const bool is_untried = filtered.failing == 0;
    const TrialOutcome on_failure = outcome_of(*runner, failure_.data, effort);
    const std::optional<size_t> failed = first_failing(
        *runner, on_failure.has_passed ? other_tests_ : std::vector<size_t>(), effort);
    Repair repair = filtered;
    if (on_failure.has_passed && !failed) {
        repair = filtered.is_whole() && !is_untried
                     ? filtered
                     : with_fresh_inputs(Repair(filtered.edit), *runner, effort);
    } else if (!on_failure.has_passed && !on_failure.nearness) {
        return std::nullopt;
    } else if (is_untried || runs_quickly_ || !on_failure.has_passed) {
        repair = on_the_cases(filtered.edit, *runner, on_failure, effort);
    }
    if (failed && !repair.fails_a_test()) {
        const bool was_skipped = result_.tests[*failed].verdict == Verdict::kSkip;
        const TrialOutcome before{
            .has_passed = was_skipped &&
                          unedited_outcome(revision_.tests().load(*failed), effort).has_passed};
        repair.add(Case::Origin::kTest, before, {});
    }
    return repair.counts() && !first_failing(*runner, passed_tests_, effort) &&
                   !deadline_.has_passed()
               ? std::optional(repair)
               : std::nullopt;
}

TrialOutcome Prover::outcome_of(engine::TestRunner& runner, const engine::TestCase& data,
                                const Effort& effort) const {
    if (deadline_.has_passed()) {
        return {};
    }
    const Duration brief =
        std::min(kBriefProofTime, engine::limits_on(revision_.problem(), data).time);
    const engine::TestRun run = runner.attempt(
        data, effort.stop,
        given_size(data) <= kLargestBriefInput ? std::optional(brief) : std::nullopt);
    return {.has_passed = run.result.verdict == Verdict::kAC,
            .nearness = run.result.verdict == Verdict::kWA && run.evidence && !run.evidence->is_cut
                            ? nearness_of(revision_.problem(), data, run.evidence->output())
                            : std::nullopt,
            .answer = hash_of(data.answer)};
}

TrialOutcome Prover::unedited_outcome(const engine::TestCase& data, const Effort& effort) {
    const std::unique_ptr<engine::TestRunner>& runner = unedited_.get(0, [&] {
        const compile::Build build = revision_.engine().compiler.build(editable_.whole());
        return build.program ? revision_.admit(*build.program) : nullptr;
    });
    return unedited_outcomes_.get(
        data.hash(), [&] { return runner ? outcome_of(*runner, data, effort) : TrialOutcome(); });
}

std::optional<size_t> Prover::first_failing(engine::TestRunner& runner,
                                            const std::vector<size_t>& tests,
                                            const Effort& effort) const {
    std::vector<char> fails(tests.size());
    if (!tests.empty() && editable_.is_lab() &&
        engine::lab_of(revision_).framework().shares_process) {
        std::ranges::transform(
            engine::run_until_failure(revision_, runner.program(), tests, effort.stop),
            fails.begin(), [](const engine::TestResult& test) { return is_failure(test.verdict); });
    } else {
        std::atomic<size_t> earliest = tests.size();
        parallel_for(tests.size(), effort.jobs, [&](size_t i) {
            if (i < earliest &&
                (deadline_.has_passed() ||
                 runner.attempt(revision_.tests().load(tests[i]), effort.stop).result.verdict !=
                     Verdict::kAC)) {
                fails[i] = 1;
                earliest = i;
            }
        });
    }
    const auto first = std::ranges::find(fails, 1);
    return first == fails.end() ? std::nullopt
                                : std::optional(tests[static_cast<size_t>(first - fails.begin())]);
}

Repair Prover::with_fresh_inputs(Repair repair, engine::TestRunner& runner,
                                 const Effort& effort) const {
    for (const Case& fresh : cases_.fresh) {
        repair.add(fresh.origin, {}, outcome_of(runner, fresh.data, effort));
    }
    return repair;
}

Repair Prover::on_the_cases(const mutate::Edit* edit, engine::TestRunner& runner,
                            const TrialOutcome& on_failure, const Effort& effort) {
    Repair repair(edit);
    repair.add_failure(unedited_outcome(failure_.data, effort), on_failure);
    size_t tried = 0;
    for (const Case* next : cases_.beside_failure()) {
        if (repair.has_hope() && (runs_quickly_ || ++tried <= kMostSlowCases)) {
            repair.add(next->origin, unedited_outcome(next->data, effort),
                       outcome_of(runner, next->data, effort));
        }
    }
    return repair;
}

}  // namespace judge::explain
