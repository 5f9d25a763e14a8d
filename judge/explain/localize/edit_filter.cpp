#include "explain/localize/edit_filter.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "compile/framework.hpp"
#include "engine/lab/unmarked_runs.hpp"
#include "engine/rules/rules.hpp"

namespace judge::explain {
namespace {

// An edit that makes an endless loop must cost little more than one that does not.
constexpr Allowance kLeastAllowance{.steps = 100'000, .time = 10ms, .output = 4 * kKiB};
constexpr std::int64_t kStepsPerInputByte = 200;
constexpr int kMostWorkGained = 10;
// Few edits get past the failure, so they can be given more.
constexpr int kLaterShare = 10;
constexpr size_t kCasesInSecondPass = 3;
constexpr size_t kMaxSurvivors = 150;
constexpr std::int64_t kCostlyFailureSteps = 100'000;
constexpr Duration kBriefProofTime = 200ms;

class EditFilter {
public:
    EditFilter(const SwitchedBuild& build, const Profile& failing_run, const Effort& effort,
               const Deadline& deadline)
        : build_(build), failing_run_(failing_run), effort_(effort), deadline_(deadline) {}

    std::vector<Repair> run(const std::vector<const mutate::Edit*>& edits, const Case& failure,
                            const Cases& cases) {
        for (const mutate::Edit* edit : edits) {
            repairs_.push_back({edit, RepairStage::kAll});
        }
        std::vector<const Case*> rest;
        for (const auto* list : {&cases.tests, &cases.fresh}) {
            for (const Case& other : *list) {
                rest.push_back(&other);
            }
        }
        // Where only a large input fails, most edits are refuted more cheaply by a small one.
        const bool is_costly =
            !failing_run_.was_stopped && failing_run_.total.steps > kCostlyFailureSteps;
        if (is_costly) {
            std::ranges::reverse(rest);
        } else {
            try_on({&failure}, true);
            repairs_.resize(std::min(repairs_.size(), kMaxSurvivors));
        }
        for (size_t done = 0, size = is_costly ? 1 : kCasesInSecondPass; done < rest.size();
             done += size, size *= 4) {
            const std::span next =
                std::span(rest).subspan(done, std::min(size, rest.size() - done));
            try_on({next.begin(), next.end()}, false);
        }
        if (is_costly) {
            try_on({&failure}, true);
        }
        return std::move(repairs_);
    }

private:
    Allowance allowance_for(const std::vector<const Case*>& cases, bool is_failure) const {
        Allowance allowance = kLeastAllowance;
        for (const Case* next : cases) {
            allowance.steps =
                std::max(allowance.steps,
                         kStepsPerInputByte * static_cast<std::int64_t>(given_size(next->data)));
            allowance.output = std::max(allowance.output, 4 * next->data.answer.size());
            for (const NamedBlob& file : next->data.expected_files) {
                allowance.output = std::max(allowance.output, 4 * file.content.size());
            }
        }
        if (!is_failure) {
            allowance.steps *= kLaterShare;
            allowance.time *= kLaterShare;
        } else if (!failing_run_.was_stopped) {
            allowance.steps += kMostWorkGained * failing_run_.total.steps;
            allowance.time += 3 * std::chrono::duration_cast<Duration>(
                                      std::chrono::nanoseconds(failing_run_.total.nanoseconds));
        }
        return allowance;
    }

    void try_on(const std::vector<const Case*>& cases, bool is_failure) {
        if (repairs_.empty()) {
            return;
        }
        std::vector<Trial> trials;
        for (const Case* next : cases) {
            trials.push_back({nullptr, &next->data});
            for (const Repair& repair : repairs_) {
                trials.push_back({repair.edit, &next->data});
            }
        }
        const std::vector<TrialOutcome> outcomes =
            build_.run(trials, allowance_for(cases, is_failure), effort_, deadline_);
        const size_t row = repairs_.size() + 1;
        for (size_t i = 0; i < cases.size(); ++i) {
            record(*cases[i], is_failure, std::span(outcomes).subspan(i * row, row));
        }
        // What the deadline cut short shows nothing.
        std::erase_if(repairs_, [&](const Repair& repair) {
            return deadline_.has_passed() || repair.stage == RepairStage::kNone ||
                   (repair.stage == RepairStage::kFailure && !repair.edit->removes_foreign_text);
        });
    }

    // The first outcome is the unedited program's.
    void record(const Case& tried, bool is_failure, std::span<const TrialOutcome> outcomes) {
        const bool passed_before = outcomes.front() == TrialOutcome::kPassed;
        const bool is_fresh = tried.origin == Case::Origin::kFresh;
        // Undefined behaviour may turn out otherwise in this build, and a case may be too long for
        // it.
        if (tried.is_known_to_pass ? !passed_before
                                   : !is_failure && outcomes.front() == TrialOutcome::kStopped &&
                                         !failing_run_.was_stopped) {
            return;
        }
        for (size_t i = 0; i < repairs_.size(); ++i) {
            Repair& repair = repairs_[i];
            repair.fresh_tried += is_fresh ? 1 : 0;
            if (is_failure && passed_before) {
                repair.stage = RepairStage::kNone;
            } else if (outcomes[i + 1] != TrialOutcome::kPassed) {
                repair.fresh_failed += is_fresh ? 1 : 0;
                const RepairStage at_most = is_fresh ? RepairStage::kTests : RepairStage::kFailure;
                repair.stage = is_failure || (passed_before && !is_fresh)
                                   ? RepairStage::kNone
                                   : std::min(repair.stage, at_most);
            }
        }
    }

    const SwitchedBuild& build_;
    const Profile& failing_run_;
    const Effort& effort_;
    const Deadline& deadline_;
    std::vector<Repair> repairs_;
};

}  // namespace

std::vector<Repair> filter_edits(const SwitchedBuild& build, std::vector<const mutate::Edit*> edits,
                                 const Cases& cases, const Profile& failing_run,
                                 const Effort& effort, const Deadline& deadline) {
    std::erase_if(edits, [&](const mutate::Edit* edit) { return !build.holds(edit); });
    return cases.failure
               ? EditFilter(build, failing_run, effort, deadline).run(edits, *cases.failure, cases)
               : std::vector<Repair>();
}

Repair prove(const EditableSource& editable, Repair filtered, const Cases& cases,
             const Result& result, const Effort& effort, const Deadline& deadline) {
    Revision& revision = editable.revision();
    const Repair refuted{filtered.edit};
    const compile::Build build = revision.engine().compiler.build(editable.with(*filtered.edit));
    if (!build.program || !cases.failure ||
        !engine::keeps_rules(revision.engine(), revision.problem(), *build.program)) {
        return refuted;
    }
    const std::unique_ptr<engine::TestRunner> runner = revision.admit(*build.program);
    const auto passes = [&](const engine::TestCase& data, std::optional<Duration> time) {
        return !deadline.has_passed() &&
               runner->attempt(data, effort.stop, time).result.verdict == Verdict::kAC;
    };
    // An edit that is built apart may well never end.
    const Duration brief =
        std::min(kBriefProofTime, engine::limits_on(revision.problem(), cases.failure->data).time);
    const bool is_small = given_size(cases.failure->data) <= kLeastAllowance.output;
    if (!passes(cases.failure->data, is_small ? std::optional(brief) : std::nullopt)) {
        return refuted;
    }
    if (editable.is_lab() && engine::lab_of(revision).framework().shares_process) {
        const std::vector<engine::TestResult> tests =
            engine::run_until_failure(revision, *build.program, effort.stop);
        return std::ranges::all_of(
                   tests,
                   [](const engine::TestResult& test) { return test.verdict == Verdict::kAC; })
                   ? Repair{filtered.edit, RepairStage::kAll}
                   : refuted;
    }
    // Those that failed come first, as they are the likeliest to fail again.
    std::vector<size_t> order(result.tests.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_partition(order.begin(), order.end(),
                          [&](size_t test) { return result.tests[test].verdict != Verdict::kAC; });
    std::atomic<bool> is_refuted = false;
    std::atomic<bool> fails_a_test = false;
    parallel_for(order.size(), effort.jobs, [&](size_t i) {
        const bool is_needed =
            result.tests[order[i]].verdict == Verdict::kAC || !filtered.edit->removes_foreign_text;
        if (!is_refuted && (is_needed || !fails_a_test) &&
            !passes(revision.tests().load(order[i]), std::nullopt)) {
            (is_needed ? is_refuted : fails_a_test) = true;
        }
    });
    if (is_refuted) {
        return refuted;
    }
    if (filtered.stage == RepairStage::kNone) {
        filtered.fresh_tried = cases.fresh.size();
        filtered.fresh_failed =
            static_cast<size_t>(std::ranges::count_if(cases.fresh, [&](const Case& fresh) {
                return !fails_a_test && !passes(fresh.data, brief);
            }));
    }
    filtered.stage = fails_a_test                 ? RepairStage::kFailure
                     : filtered.fresh_failed != 0 ? RepairStage::kTests
                                                  : RepairStage::kAll;
    return deadline.has_passed() ? refuted : filtered;
}

}  // namespace judge::explain
