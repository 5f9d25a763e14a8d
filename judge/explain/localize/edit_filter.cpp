#include "explain/localize/edit_filter.hpp"

#include <algorithm>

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
// Of those that mend only a part, so many go on after the failure, and after each later pass.
constexpr size_t kPartialAtFirst = 24;
constexpr size_t kPartialLater = 10;
constexpr size_t kPartialPerLine = 3;

class EditFilter {
public:
    EditFilter(const SwitchedBuild& build, const Profile& failing_run, const Effort& effort,
               const Deadline& deadline)
        : build_(build), failing_run_(failing_run), effort_(effort), deadline_(deadline) {}

    std::vector<Repair> run(const std::vector<const mutate::Edit*>& edits, const Case& failure,
                            const Cases& cases) {
        for (const mutate::Edit* edit : edits) {
            repairs_.emplace_back(edit);
        }
        std::vector<const Case*> rest = cases.beside_failure();
        // Where only a large input fails, most edits are refuted more cheaply by a small one.
        const bool is_costly =
            !failing_run_.was_stopped && failing_run_.total.steps > kCostlyFailureSteps;
        if (is_costly) {
            std::ranges::reverse(rest);
        } else {
            try_on({&failure}, true);
            keep_best(kMaxSurvivors, kPartialAtFirst);
        }
        for (size_t done = 0, size = is_costly ? 1 : kCasesInSecondPass; done < rest.size();
             done += size, size *= 4) {
            const std::span next =
                std::span(rest).subspan(done, std::min(size, rest.size() - done));
            try_on({next.begin(), next.end()}, false);
            keep_best(repairs_.size(), done == 0 ? kPartialAtFirst : kPartialLater);
        }
        if (is_costly) {
            try_on({&failure}, true);
        }
        std::erase_if(repairs_, [](const Repair& repair) { return !repair.counts(); });
        std::ranges::stable_sort(repairs_, &Repair::is_better_than);
        return std::move(repairs_);
    }

private:
    void keep_best(size_t whole, size_t partial) {
        std::ranges::stable_sort(repairs_, &Repair::is_better_than);
        std::map<SourceLine, size_t> on_line;
        std::vector<Repair> kept;
        for (const Repair& repair : repairs_) {
            size_t& room = repair.is_whole() ? whole : partial;
            if (room != 0 &&
                (repair.is_whole() || ++on_line[spot_of(*repair.edit)] <= kPartialPerLine)) {
                --room;
                kept.push_back(repair);
            }
        }
        repairs_ = std::move(kept);
    }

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
            return deadline_.has_passed() || !repair.has_hope();
        });
    }

    // The first outcome is the unedited program's.
    void record(const Case& tried, bool is_failure, std::span<const TrialOutcome> outcomes) {
        const TrialOutcome& before = outcomes.front();
        // Undefined behaviour may turn out otherwise in this build, and a case may be too long for
        // it.
        if (tried.is_known_to_pass
                ? !before.has_passed
                : !is_failure && before.was_stopped && !failing_run_.was_stopped) {
            return;
        }
        const Digest answer = hash_of(tried.data.answer);
        for (size_t i = 0; i < repairs_.size(); ++i) {
            TrialOutcome after = outcomes[i + 1];
            after.answer = answer;
            if (is_failure) {
                repairs_[i].add_failure(before, after);
            } else {
                repairs_[i].add(tried.origin, before, after);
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

}  // namespace judge::explain
