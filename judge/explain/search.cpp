#include "explain/search.hpp"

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

class Search {
public:
    Search(const Subject& subject, const SearchGoal& goal, const Effort& effort)
        : subject_(subject),
          inputs_(subject.inputs()),
          goal_(goal),
          effort_(effort),
          deadline_(effort.time),
          verdict_(goal.verdict) {}

    SearchResult run() {
        search(kSmallPlan);
        if (goal_.test) {
            pursue_test(*goal_.test);
        }
        if (!catch_.counterexample) {
            search(kLargePlan);
        }
        catch_.note = note();
        return std::move(catch_);
    }

private:
    struct Found {
        size_t index;
        TestRun test_run;
    };
    // Gives the candidate with that index, or nothing past the last.
    using Candidates = std::function<std::optional<Blob>(size_t)>;

    Text note() const {
        const Problem& problem = inputs_.revision().problem();
        if (!catch_.counterexample) {
            return problem.generator ? say("explain.nothing_found") : say("explain.no_generator");
        }
        return problem.shrinker ? Text() : say("explain.no_shrinker");
    }

    bool wants_limit() const { return verdict_ && is_about_limits(*verdict_); }

    // A brief run that times out may yet pass any limit, or none: confirm() finds out.
    bool is_suspect(Verdict verdict) const {
        return verdict_ ? verdict == verdict_ || (wants_limit() && verdict == Verdict::kTLE)
                        : verdict != Verdict::kAC;
    }

    // On a large input a sound program may need more than a brief run, and must not be pursued.
    std::optional<TestRun> try_candidate(const Blob& input) const {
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
            std::optional<TestRun> test_run = input ? try_candidate(*input) : std::nullopt;
            const bool is_hit = test_run && is_suspect(test_run->result.verdict);
            const std::lock_guard lock(mutex);
            if ((is_hit || !input) && index < end) {
                end = index;
                found = is_hit ? std::optional(Found{index, std::move(*test_run)}) : std::nullopt;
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
            std::optional<TestRun> start = std::move(found->test_run);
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
        const Blob input = inputs_.revision().tests().load(test).input;
        if (is_settled() || (catch_.counterexample && input.size() > kSmallInput)) {
            return;
        }
        std::optional<TestRun> test_run = try_candidate(input);
        if (test_run && is_suspect(test_run->result.verdict)) {
            pursue(std::move(*test_run), inputs_.revision().problem().tests[test].name);
        }
    }

    void pursue(TestRun start, const std::string& from_test) {
        if (!shrunk_.insert(hash_of(start.evidence->input)).second) {
            return;
        }
        verdict_ = verdict_.value_or(start.result.verdict);
        if (shrunk_.size() == 1 || (!from_test.empty() && !catch_.counterexample)) {
            deadline_ = Deadline(effort_.time);  // a long search must leave time to shrink
        }
        std::vector<SlowInput> trail{{start.evidence->input}};
        std::optional<TestRun> end = shrink(std::move(start), trail);
        bool is_minimal = inputs_.revision().problem().shrinker && !deadline_.has_passed();
        std::ranges::reverse(trail);
        if (end->result.verdict != Verdict::kTLE) {
            trail = {{end->evidence->input, end->result}};
        } else {
            end = confirm(trail);
            is_minimal = is_minimal && end && trail.front().result->verdict != Verdict::kAC;
        }
        if (!end) {
            verdict_ = catch_.counterexample ? verdict_ : goal_.verdict;
        } else if (!catch_.counterexample ||
                   end->evidence->input.size() < catch_.counterexample->evidence.input.size()) {
            catch_.counterexample = {end->result.verdict, end->result.message, *end->evidence,
                                     from_test, is_minimal};
            catch_.trail = wants_limit() ? std::move(trail) : std::vector<SlowInput>();
        }
    }

    // The trail gets the first input of each size, and the last of all.
    TestRun shrink(TestRun test_run, std::vector<SlowInput>& trail) {
        for (size_t step = 0; step < kMostShrinkSteps; ++step) {
            const Blob input = test_run.evidence->input;
            if (input.size() < trail.back().input.size()) {
                trail.push_back({input});
                effort_.report(say("explain.shrinking", format_size(input.size())));
            }
            std::optional<Found> found = first_suspect(
                0, kMostCandidates, [&](size_t number) { return inputs_.simpler(input, number); });
            if (!found) {
                break;
            }
            test_run = std::move(found->test_run);
        }
        if (trail.back().input.fd() != test_run.evidence->input.fd()) {
            trail.push_back({test_run.evidence->input});
        }
        return test_run;
    }

    // Under the real limits. Each input gets only one such run, which may take the whole limit.
    const std::optional<TestRun>& real_run(const Blob& input) {
        const auto [run, is_new] = real_runs_.try_emplace(hash_of(input));
        if (is_new) {
            run->second = subject_.run(input, effort_);
        }
        return run->second;
    }

    std::optional<TestRun> really_failing(const Blob& input) {
        const std::optional<TestRun>& test_run = real_run(input);
        const bool fails = test_run && (goal_.verdict ? test_run->result.verdict == goal_.verdict
                                                      : test_run->result.verdict != Verdict::kAC);
        return fails ? test_run : std::nullopt;
    }

    // Runs ever larger inputs of the trail under the real limits, until one really fails. From the
    // small end, since a pass is cheap there and only the last run costs the whole limit.
    std::optional<TestRun> confirm(std::vector<SlowInput>& trail) {
        effort_.report(say("explain.confirming"));
        const size_t last = trail.size() - 1;
        for (size_t at = 0;; at = std::min(last, at + 1 + (deadline_.has_passed() ? at : at / 3))) {
            trail[at].result = real_run(trail[at].input).value_or(TestRun()).result;
            if (std::optional<TestRun> test_run = really_failing(trail[at].input)) {
                trail.resize(at + 1);
                return test_run;
            }
            if (at == last) {
                return std::nullopt;
            }
        }
    }

    const Subject& subject_;
    Inputs& inputs_;
    const SearchGoal& goal_;
    const Effort& effort_;
    Deadline deadline_;
    std::optional<Verdict> verdict_;  // the goal's, or else that of the first failure found
    std::set<Digest> shrunk_;
    std::map<Digest, std::optional<TestRun>> real_runs_;
    SearchResult catch_;
};

}  // namespace

SearchResult find_counterexample(const Subject& subject, const SearchGoal& goal,
                                 const Effort& effort) {
    if (!subject.inputs().revision().problem().reference) {
        return {.note = say("explain.no_reference")};
    }
    return Search(subject, goal, effort).run();
}

}  // namespace judge
