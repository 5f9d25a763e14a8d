#include "explain/localize/repair_search.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "explain/localize/prover.hpp"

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

bool is_in_one_place(const Repair& repair) {
    return repair.edit->places == 1;
}

// Leaves those that say as much as the best, or nearly. They come the best first.
void drop_weaker(std::vector<Repair>& repairs) {
    if (repairs.empty()) {
        return;
    }
    const Repair best = repairs.front();
    const bool one_place_will_do = std::ranges::any_of(repairs, [&](const Repair& repair) {
        return repair.stage() == best.stage() && is_in_one_place(repair);
    });
    std::erase_if(repairs, [&](const Repair& repair) {
        if (best.is_whole()) {
            return repair.stage() != best.stage() ||
                   (one_place_will_do && !is_in_one_place(repair));
        }
        // Of thousands of edits, some mend a few inputs by luck.
        return repair.stage() == RepairStage::kSeveral && 2 * repair.mended < best.mended;
    });
}

// Many edits keep a run away from its crash, and so pass the same few inputs that need no work.
void drop_detours(std::vector<Repair>& repairs) {
    const std::vector<Repair> all = repairs;
    std::erase_if(repairs, [&](const Repair& repair) {
        return repair.stage() == RepairStage::kSeveral && 2 * repair.mended < repair.failing &&
               std::ranges::any_of(all, [&](const Repair& other) {
                   return other.mended == repair.mended &&
                          spot_of(*other.edit) != spot_of(*repair.edit);
               });
    });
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
          last_trial_(effort.time + effort.time * 2 / 5),
          deadline_(effort.time + effort.time * 4 / 5),
          prover_(editable, cases, failure, result, deadline_) {}

    FoundRepairs run(const std::vector<mutate::Edit>& edits) {
        for (const mutate::Edit& edit : edits) {
            (SwitchedBuild::can_hold(editable_, edit) ? switchable_ : apart_).push_back(&edit);
        }
        std::ranges::stable_sort(switchable_, {}, &mutate::Edit::rarity);
        std::ranges::stable_sort(apart_, {}, &mutate::Edit::rarity);
        // Few, and each as likely as a whole wave. But in a lab each takes as long to build.
        if (!editable_.is_lab()) {
            try_apart(mutate::Rarity::kUsual);
        }
        for (size_t wave = 0;
             wave < pace_.waves && !(switchable_.empty() && apart_.empty()) && may_go_on();
             ++wave) {
            try_wave();
            try_apart(switchable_.empty() ? mutate::Rarity::kRemote : switchable_.front()->rarity);
            bring_twins_forward();
        }
        // They wait till now, so that their builds take no time from the search for a whole repair.
        if (!has_whole_repair()) {
            prove_best(std::move(partial_));
        }
        was_cut_short_ |= deadline_.has_passed();
        std::ranges::stable_sort(found_, &Repair::is_better_than);
        drop_weaker(found_);
        if (result_.verdict == Verdict::kRE) {
            drop_detours(found_);
        }
        std::set<SourceLine> spots;
        std::erase_if(found_, [&](const Repair& repair) {
            return !spots.insert(spot_of(*repair.edit)).second;
        });
        const bool was_cut_short = was_cut_short_ && !has_whole_repair();
        return {std::move(found_), was_cut_short};
    }

private:
    bool has_whole_repair() const { return std::ranges::any_of(found_, &Repair::is_whole); }

    // For when there is work left.
    bool may_go_on() {
        was_cut_short_ |= last_start_.has_passed();
        return !was_cut_short_ && !has_whole_repair();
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
        const Deadline& deadline = partial_.empty() ? deadline_ : last_trial_;
        std::vector<Repair> whole;
        for (const Repair& repair :
             filter_edits(*build, std::move(wave), cases_, *failing_run_, effort_, deadline)) {
            (repair.is_whole() ? whole : partial_).push_back(repair);
        }
        was_cut_short_ |= deadline.has_passed();
        prove_best(std::move(whole));
    }

    // An edit that mends a part may mend all, if it is made in another place too.
    void bring_twins_forward() {
        std::stable_partition(switchable_.begin(), switchable_.end(), [&](const auto* edit) {
            return edit->places > 1 && std::ranges::any_of(partial_, [&](const Repair& repair) {
                       return repair.edit->file == edit->file &&
                              std::ranges::includes(edit->patches, repair.edit->patches);
                   });
        });
    }

    bool is_news(const Repair& repair) const {
        return std::ranges::none_of(found_, [&](const Repair& known) {
            return (known.is_whole() && known.stage() > repair.stage()) ||
                   (known.stage() >= repair.stage() &&
                    (spot_of(*known.edit) == spot_of(*repair.edit) ||
                     (is_in_one_place(known) && !is_in_one_place(repair))));
        });
    }

    // One for each line at a time.
    void prove_best(std::vector<Repair> filtered) {
        std::ranges::stable_sort(filtered, &Repair::is_better_than);
        for (size_t proofs = 0; proofs < kMaxProofsPerWave && !deadline_.has_passed();) {
            std::erase_if(filtered, [&](const Repair& repair) { return !is_news(repair); });
            if (filtered.empty()) {
                return;
            }
            const RepairStage least = std::min(filtered.front().stage(), RepairStage::kTests);
            const auto good = static_cast<size_t>(std::ranges::count_if(
                found_, [&](const Repair& known) { return known.stage() >= least; }));
            std::vector<Repair> next;
            std::set<SourceLine> spots;
            std::erase_if(filtered, [&](const Repair& repair) {
                const bool is_next = good + next.size() < kEnoughRepairs &&
                                     spots.insert(spot_of(*repair.edit)).second;
                if (is_next) {
                    next.push_back(repair);
                }
                return is_next;
            });
            if (next.empty()) {
                return;
            }
            proofs += next.size();
            prove_all(next);
        }
    }

    void try_apart(mutate::Rarity rarest) {
        const auto has_next = [&] { return !apart_.empty() && apart_.front()->rarity <= rarest; };
        for (size_t builds = 0; builds < pace_.builds_apart && has_next() && may_go_on();) {
            std::vector<Repair> next;
            // Two at a time on any machine, so that what is found does not depend on its cores.
            for (; next.size() < 2 && has_next(); ++builds) {
                next.emplace_back(apart_.front());
                apart_.pop_front();
            }
            prove_all(next);
        }
    }

    void prove_all(const std::vector<Repair>& repairs) {
        Effort shared = effort_;
        shared.jobs = std::max(1U, effort_.jobs / static_cast<unsigned>(repairs.size()));
        std::vector<std::optional<Repair>> proved(repairs.size());
        parallel_for(repairs.size(), effort_.jobs, [&](size_t i) {
            try {
                proved[i] = prover_.prove(repairs[i], shared);
            } catch (const JudgeError&) {
                proved[i].reset();  // as where a checker breaks on odd output
            }
        });
        for (const std::optional<Repair>& repair : proved) {
            if (repair && is_news(*repair)) {
                found_.push_back(*repair);
            }
        }
    }

    const EditableSource& editable_;
    const Cases& cases_;
    const Case& failure_;
    const Result& result_;
    const Effort& effort_;
    const Pace pace_;
    // What is under way at the first gets until the last, or until the second if proofs are
    // waiting.
    const Deadline last_start_;
    const Deadline last_trial_;
    const Deadline deadline_;
    Prover prover_;
    std::deque<const mutate::Edit*> switchable_;
    std::deque<const mutate::Edit*> apart_;
    std::optional<Profile> failing_run_;
    std::vector<Repair> partial_;  // not proved yet
    std::vector<Repair> found_;
    bool was_cut_short_ = false;
};

}  // namespace

FoundRepairs find_repairs(const EditableSource& editable, const std::vector<mutate::Edit>& edits,
                          const Cases& cases, const Result& result, const Effort& effort) {
    return edits.empty() || !cases.failure
               ? FoundRepairs()
               : RepairSearch(editable, cases, *cases.failure, result, effort).run(edits);
}

}  // namespace judge::explain
