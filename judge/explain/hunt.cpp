#include "explain/hunt.hpp"

#include <atomic>
#include <set>

#include "base/strings.hpp"

namespace judge {
namespace {

struct Draw {
    size_t size;
    size_t number;
};

using Plan = std::initializer_list<std::pair<size_t, size_t>>;  // sizes, and how many of each
const Plan kSmallPlan{{1, 3},  {2, 16},  {3, 48},  {4, 48},  {5, 32}, {6, 32},
                      {8, 48}, {10, 32}, {14, 24}, {20, 24}, {30, 16}};
const Plan kLargePlan{{50, 8}, {100, 6}, {300, 4}, {1000, 4}, {10'000, 2}, {100'000, 2}};

// Shrinking can get stuck, so a few starts are shrunk and the smallest end is kept.
constexpr size_t kStarts = 4;
constexpr size_t kTinySize = 4;
constexpr size_t kMostCandidates = 1500;
constexpr size_t kMostShrinkSteps = 400;
constexpr Bytes kSmallInput = 2 * kKiB;

std::vector<Draw> draws_of(Plan plan) {
    std::vector<Draw> draws;
    for (const auto& [size, count] : plan) {
        for (size_t number = 0; number < count; ++number) {
            draws.push_back({size, number});
        }
    }
    return draws;
}

bool is_about_limits(Verdict verdict) {
    return verdict == Verdict::kTLE || verdict == Verdict::kMLE || verdict == Verdict::kOLE;
}

class Hunter {
public:
    Hunter(const Subject& subject, const Quarry& quarry, const Effort& effort)
        : subject_(subject),
          inputs_(subject.inputs()),
          quarry_(quarry),
          effort_(effort),
          deadline_(effort.time),
          verdict_(quarry.verdict) {}

    Catch run() {
        search(kSmallPlan);
        if (quarry_.test) {
            pursue_test(*quarry_.test);
        }
        if (!catch_.counterexample) {
            search(kLargePlan);
        }
        return std::move(catch_);
    }

private:
    struct Found {
        size_t index;
        Trial trial;
    };
    // Gives the candidate with that index, or nothing past the last.
    using Candidates = std::function<std::optional<Blob>(size_t)>;

    bool wants_limit() const { return verdict_ && is_about_limits(*verdict_); }

    // A brief run that times out may yet pass any limit, or none: confirm() finds out.
    bool is_suspect(Verdict verdict) const {
        return verdict_ ? verdict == verdict_ || (wants_limit() && verdict == Verdict::kTLE)
                        : verdict != Verdict::kAC;
    }

    // On a large input a sound program may need more than a brief run, and must not be pursued.
    std::optional<Trial> try_candidate(const Blob& input) const {
        const bool is_brief = wants_limit() || input.size() <= kSmallInput;
        return is_brief ? subject_.run_briefly(input, effort_) : subject_.run(input, effort_);
    }

    // The first suspect in order, however many are tried at once.
    std::optional<Found> first_suspect(size_t from, size_t to, const Candidates& candidates) {
        std::optional<Found> found;
        std::atomic<size_t> end = to;
        std::mutex mutex;
        parallel_for(to - from, effort_.jobs, [&](size_t offset) {
            const size_t index = from + offset;
            if (index >= end || deadline_.has_passed()) {
                return;
            }
            const std::optional<Blob> input = candidates(index);
            std::optional<Trial> trial = input ? try_candidate(*input) : std::nullopt;
            const bool is_hit = trial && is_suspect(trial->result.verdict);
            const std::lock_guard lock(mutex);
            if ((is_hit || !input) && index < end) {
                end = index;
                found = is_hit ? std::optional(Found{index, std::move(*trial)}) : std::nullopt;
            }
        });
        return found;
    }

    void search(Plan plan) {
        const std::vector<Draw> draws = draws_of(plan);
        const auto generated = [&](size_t i) {
            return inputs_.generated(draws[i].size, draws[i].number);
        };
        for (size_t next = 0, starts = 0; starts < kStarts && !is_settled();) {
            effort_.report(say("explain.searching"));
            std::optional<Found> found = first_suspect(next, draws.size(), generated);
            if (!found) {
                return;
            }
            next = found->index + 1;
            std::optional<Trial> start = std::move(found->trial);
            // Most slow inputs are not slow enough, and shrinking one would only make it less so.
            if (start->result.verdict == Verdict::kTLE && draws[found->index].size > kTinySize) {
                start = really_failing(start->evidence->input);
            }
            if (start) {
                ++starts;
                pursue(std::move(*start), "");
            }
        }
    }

    // Past a limit, every further try would cost the whole limit.
    bool is_settled() const {
        return catch_.counterexample &&
               (wants_limit() || catch_.counterexample->evidence.input.size() > kSmallInput);
    }

    void pursue_test(size_t test) {
        const Blob input = inputs_.jury().tests().load(test).input;
        if (is_settled() || (catch_.counterexample && input.size() > kSmallInput)) {
            return;
        }
        std::optional<Trial> trial = try_candidate(input);
        if (trial && is_suspect(trial->result.verdict)) {
            pursue(std::move(*trial), inputs_.jury().problem().tests[test].name);
        }
    }

    void pursue(Trial start, const std::string& from_test) {
        if (!shrunk_.insert(hash_of(start.evidence->input)).second) {
            return;
        }
        verdict_ = verdict_.value_or(start.result.verdict);
        if (shrunk_.size() == 1 || (!from_test.empty() && !catch_.counterexample)) {
            deadline_ = Deadline(effort_.time);  // a long search must leave time to shrink
        }
        std::vector<Footprint> trail{{start.evidence->input}};
        std::optional<Trial> end = shrink(std::move(start), trail);
        bool is_minimal = inputs_.jury().problem().shrinker && !deadline_.has_passed();
        std::ranges::reverse(trail);
        if (end->result.verdict != Verdict::kTLE) {
            trail = {{end->evidence->input, end->result}};
        } else {
            end = confirm(trail);
            is_minimal = is_minimal && end && trail.front().result->verdict != Verdict::kAC;
        }
        if (!end) {
            verdict_ = catch_.counterexample ? verdict_ : quarry_.verdict;
        } else if (!catch_.counterexample ||
                   end->evidence->input.size() < catch_.counterexample->evidence.input.size()) {
            catch_.counterexample = {end->result.verdict, end->result.message, *end->evidence,
                                     from_test, is_minimal};
            catch_.trail = wants_limit() ? std::move(trail) : std::vector<Footprint>();
        }
    }

    // The trail gets the first input of each size, and the last of all.
    Trial shrink(Trial trial, std::vector<Footprint>& trail) {
        for (size_t step = 0; step < kMostShrinkSteps; ++step) {
            const Blob input = trial.evidence->input;
            if (input.size() < trail.back().input.size()) {
                trail.push_back({input});
                effort_.report(say("explain.shrinking", format_size(input.size())));
            }
            std::optional<Found> found = first_suspect(
                0, kMostCandidates, [&](size_t number) { return inputs_.simpler(input, number); });
            if (!found) {
                break;
            }
            trial = std::move(found->trial);
        }
        if (trail.back().input.fd() != trial.evidence->input.fd()) {
            trail.push_back({trial.evidence->input});
        }
        return trial;
    }

    // Under the real limits. Each input gets only one such run, which may take the whole limit.
    const std::optional<Trial>& real_run(const Blob& input) {
        const auto [run, is_new] = real_runs_.try_emplace(hash_of(input));
        if (is_new) {
            run->second = subject_.run(input, effort_);
        }
        return run->second;
    }

    std::optional<Trial> really_failing(const Blob& input) {
        const std::optional<Trial>& trial = real_run(input);
        const bool fails = trial && (quarry_.verdict ? trial->result.verdict == quarry_.verdict
                                                     : trial->result.verdict != Verdict::kAC);
        return fails ? trial : std::nullopt;
    }

    // Runs ever larger inputs of the trail under the real limits, until one really fails. From the
    // small end, since a pass is cheap there and only the last run costs the whole limit.
    std::optional<Trial> confirm(std::vector<Footprint>& trail) {
        effort_.report(say("explain.confirming"));
        const size_t last = trail.size() - 1;
        for (size_t at = 0;; at = std::min(last, at + 1 + (deadline_.has_passed() ? at : at / 3))) {
            trail[at].result = real_run(trail[at].input).value_or(Trial()).result;
            if (std::optional<Trial> trial = really_failing(trail[at].input)) {
                trail.resize(at + 1);
                return trial;
            }
            if (at == last) {
                return std::nullopt;
            }
        }
    }

    const Subject& subject_;
    Inputs& inputs_;
    const Quarry& quarry_;
    const Effort& effort_;
    Deadline deadline_;
    std::optional<Verdict> verdict_;  // the quarry's, or else that of the first failure found
    std::set<Digest> shrunk_;
    std::map<Digest, std::optional<Trial>> real_runs_;
    Catch catch_;
};

}  // namespace

Catch hunt(const Subject& subject, const Quarry& quarry, const Effort& effort) {
    return Hunter(subject, quarry, effort).run();
}

}  // namespace judge
