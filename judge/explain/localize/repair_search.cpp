#include "explain/localize/repair_search.hpp"

#include <algorithm>
#include <deque>
#include <set>

namespace judge::explain {
namespace {

constexpr size_t kEnoughRepairs = 3;
constexpr size_t kMaxProofsPerWave = 8;
constexpr Allowance kProfileAllowance{.steps = 20'000'000, .time = 500ms};
constexpr Allowance kStuckProfileAllowance{.steps = 100'000, .time = 50ms};

// What a language's compiler gets through in a second or two.
struct Pace {
    size_t edits_per_wave;
    size_t waves;
    size_t builds_apart;  // after each wave
};

Pace pace_of(syntax::CodeDialect dialect) {
    constexpr Pace kPaces[] = {{1500, 5, 30}, {1200, 3, 4}, {600, 3, 2}, {700, 5, 0}};
    return kPaces[static_cast<size_t>(dialect)];
}

SourceLine spot_of(const Repair& repair) {
    return {repair.edit->file, repair.edit->lines.front()};
}

bool is_better_repair(const Repair& left, const Repair& right) {
    const auto rank = [](const Repair& repair) {
        // Of edits that mend only a part, the widest leaves the least unsaid.
        const auto lines = static_cast<std::ptrdiff_t>(repair.edit->lines.size());
        return std::tuple(-static_cast<int>(repair.stage), repair.fresh_failed, repair.edit->rarity,
                          repair.stage == RepairStage::kFailure ? -lines : lines);
    };
    return rank(left) < rank(right);
}

class RepairSearch {
public:
    RepairSearch(const EditableSource& editable, const Cases& cases, const Case& failure,
                 const Result& result, const Effort& effort)
        : editable_(editable),
          cases_(cases),
          failure_(failure),
          result_(result),
          effort_(effort),
          pace_(pace_of(editable.files().front().read.code.dialect())),
          last_start_(effort.time),
          deadline_(effort.time + effort.time * 4 / 5) {}

    std::vector<Repair> run(const std::vector<mutate::Edit>& edits) {
        for (const mutate::Edit& edit : edits) {
            (SwitchedBuild::can_hold(editable_, edit) ? switchable_ : apart_).push_back(&edit);
        }
        std::ranges::stable_sort(switchable_, {}, &mutate::Edit::rarity);
        std::ranges::stable_sort(apart_, {}, &mutate::Edit::rarity);
        // Few, and each as likely as a whole wave. But in a lab each takes as long to build.
        if (!editable_.is_lab()) {
            try_apart(mutate::Rarity::kUsual);
        }
        for (size_t wave = 0; wave < pace_.waves && !is_over(); ++wave) {
            try_wave();
            try_apart(switchable_.empty() ? mutate::Rarity::kRemote : switchable_.front()->rarity);
        }
        std::ranges::stable_sort(found_, is_better_repair);
        return std::move(found_);
    }

private:
    bool is_over() const {
        return last_start_.has_passed() || std::ranges::any_of(found_, [](const Repair& repair) {
                   return repair.stage >= RepairStage::kTests;
               });
    }

    // An edit of what the failing run never reached cannot mend it.
    bool is_reached(const mutate::Edit* edit) const {
        const syntax::ReadCode& read = editable_.files()[edit->file].read;
        return !failing_run_ || std::ranges::any_of(edit->patches, [&](const mutate::Patch& patch) {
            const auto [first, last] = mutate::lines_round(read, patch);
            const auto begin = failing_run_->lines.lower_bound({edit->file, first});
            const auto end = failing_run_->lines.upper_bound({edit->file, last});
            return begin == end ||
                   std::any_of(begin, end, [](const auto& line) { return line.second.steps != 0; });
        });
    }

    void try_wave() {
        auto end = switchable_.begin() +
                   static_cast<std::ptrdiff_t>(std::min(switchable_.size(), pace_.edits_per_wave));
        // Most slips are among the likelier edits, which are quicker to build on their own.
        if (!failing_run_) {
            end = std::find_if(switchable_.begin(), end, [](const mutate::Edit* edit) {
                return edit->rarity > mutate::Rarity::kFair;
            });
        }
        std::vector<const mutate::Edit*> wave(switchable_.begin(), end);
        switchable_.erase(switchable_.begin(), end);
        const std::optional<SwitchedBuild> build =
            wave.empty() ? std::nullopt : SwitchedBuild::of(editable_, wave);
        const std::vector<const mutate::Edit*>& left_over = build ? build->turned_away() : wave;
        apart_.insert(apart_.end(), left_over.begin(), left_over.end());
        std::ranges::stable_sort(apart_, {}, &mutate::Edit::rarity);
        if (!build) {
            return;
        }
        if (!failing_run_) {
            const bool has_ended =
                result_.verdict == Verdict::kWA || result_.verdict == Verdict::kRE;
            failing_run_ = build->profile(
                failure_.data, has_ended ? kProfileAllowance : kStuckProfileAllowance, effort_);
            failing_run_->was_stopped |= !has_ended;
            const auto is_unreached = [&](const mutate::Edit* edit) { return !is_reached(edit); };
            std::erase_if(wave, is_unreached);
            std::erase_if(switchable_, is_unreached);
            std::erase_if(apart_, is_unreached);
        }
        std::vector<Repair> filtered =
            filter_edits(*build, std::move(wave), cases_, *failing_run_, effort_, deadline_);
        std::ranges::stable_sort(filtered, is_better_repair);
        prove_best(std::move(filtered));
    }

    bool is_news(const Repair& repair) const {
        return std::ranges::none_of(found_, [&](const Repair& known) {
            return known.stage > repair.stage ||
                   (spot_of(known) == spot_of(repair) && known.stage == repair.stage);
        });
    }

    // One for each line at a time.
    void prove_best(std::vector<Repair> filtered) {
        for (size_t proofs = 0; proofs < kMaxProofsPerWave && !deadline_.has_passed();) {
            std::erase_if(filtered, [&](const Repair& repair) { return !is_news(repair); });
            const auto good = static_cast<size_t>(std::ranges::count_if(
                found_, [](const Repair& known) { return known.stage >= RepairStage::kTests; }));
            std::vector<Repair> next;
            std::set<SourceLine> spots;
            std::erase_if(filtered, [&](const Repair& repair) {
                const bool is_next =
                    good + next.size() < kEnoughRepairs && spots.insert(spot_of(repair)).second;
                if (is_next) {
                    next.push_back(repair);
                }
                return is_next;
            });
            if (next.empty()) {
                return;
            }
            proofs += next.size();
            prove_all(std::move(next));
        }
    }

    void try_apart(mutate::Rarity rarest) {
        for (size_t builds = 0; builds < pace_.builds_apart && !is_over();) {
            std::vector<Repair> next;
            // Two at a time on any machine, so that what is found does not depend on its cores.
            for (; next.size() < 2 && !apart_.empty() && apart_.front()->rarity <= rarest;
                 ++builds) {
                next.push_back({apart_.front()});
                apart_.pop_front();
            }
            if (next.empty()) {
                return;
            }
            prove_all(std::move(next));
        }
    }

    void prove_all(std::vector<Repair> repairs) {
        Effort shared = effort_;
        shared.jobs = std::max(1U, effort_.jobs / static_cast<unsigned>(repairs.size()));
        parallel_for(repairs.size(), effort_.jobs, [&](size_t i) {
            try {
                repairs[i] = prove(editable_, repairs[i], cases_, result_, shared, deadline_);
            } catch (const JudgeError&) {
                repairs[i].stage = RepairStage::kNone;  // as where a checker breaks on odd output
            }
        });
        for (const Repair& repair : repairs) {
            if (repair.stage != RepairStage::kNone && is_news(repair)) {
                found_.push_back(repair);
            }
        }
    }

    const EditableSource& editable_;
    const Cases& cases_;
    const Case& failure_;
    const Result& result_;
    const Effort& effort_;
    const Pace pace_;
    // What is under way at the first gets until the second.
    const Deadline last_start_;
    const Deadline deadline_;
    std::deque<const mutate::Edit*> switchable_;
    std::deque<const mutate::Edit*> apart_;
    std::optional<Profile> failing_run_;
    std::vector<Repair> found_;
};

}  // namespace

std::vector<Repair> find_repairs(const EditableSource& editable,
                                 const std::vector<mutate::Edit>& edits, const Cases& cases,
                                 const Result& result, const Effort& effort) {
    return edits.empty() || !cases.failure
               ? std::vector<Repair>()
               : RepairSearch(editable, cases, *cases.failure, result, effort).run(edits);
}

}  // namespace judge::explain
