#include "explain/counterexample/search.hpp"

#include <set>

#include "explain/counterexample/failure_kind.hpp"
#include "explain/counterexample/frames.hpp"
#include "explain/counterexample/shrink.hpp"
#include "input_format/reading.hpp"
#include "problem/comparison.hpp"

namespace judge::explain {
namespace {

struct Draw {
    size_t size;
    size_t number;
};

constexpr std::pair<size_t, size_t> kLargePlan[] = {{50, 8},   {100, 6},    {300, 4},
                                                    {1000, 4}, {10'000, 2}, {100'000, 2}};
// With a test to fall back on, a program that starts slowly or is slow gets only this share.
constexpr size_t kThinShare = 8;

// Shrinking can get stuck, so a few starts are shrunk and the smallest end is kept.
constexpr size_t kStarts = 4;
constexpr size_t kTinySize = 4;
constexpr size_t kMostOtherTests = 24;
// An input like this is read at a glance.
constexpr size_t kFewWords = 6;
constexpr size_t kFewNestedValues = 2;
constexpr Bytes kFewBytes = 40;
constexpr Bytes kLargeExample = 256;
constexpr size_t kLeastMissesToTell = 20;

std::vector<Draw> draws_of(std::span<const std::pair<size_t, size_t>> plan, size_t share) {
    std::vector<Draw> draws;
    for (const auto& [size, count] : plan) {
        for (size_t number = 0; number * share < count; ++number) {
            draws.push_back({size, number});
        }
    }
    return draws;
}

bool is_tiny(const engine::TestCase& test) {
    return given_size(test) <= kFewBytes &&
           input_format::count_words(given_text(test, kFewBytes)) <= kFewWords;
}

bool gives_args_or_files(const Problem& problem) {
    return std::ranges::any_of(problem.tests, [](const problem::Test& test) {
        return !test.args.empty() || !test.files.empty();
    });
}

class Search {
public:
    Search(const Subject& subject, const SearchGoal& goal, const Effort& effort)
        : subject_(subject),
          inputs_(subject.inputs()),
          problem_(inputs_.revision().problem()),
          goal_(goal),
          effort_(effort),
          probe_{subject, effort, goal.verdict} {}

    SearchResult run() {
        const std::optional<Start> test = failing_test();
        // A real test is better than an input that is only likely to be valid.
        const bool is_good_enough =
            test && is_tiny(test->data()) &&
            (test->data().is_command() || (inputs_.shrinks_by_format() && inputs_.is_unchecked() &&
                                           nested_values_in(test->data()) <= kFewNestedValues));
        if (test && (is_good_enough || !inputs_.can_vary(test->data()))) {
            keep(*test, {test->run, {test->data()}});
        } else if (test && test->data().is_command()) {
            pursue(*test);
        } else if (inputs_.has_answers()) {
            const bool is_thin = test && !inputs_.uses_stored_answers() &&
                                 (probe_.wants_limit() || !subject_.language().is_native());
            search(draws_of(kSmallPlan, is_thin ? kThinShare : 1), is_thin ? 2 : kStarts);
            if (test && !is_settled() &&
                (!catch_.counterexample || given_size(test->data()) <= kSmallInput)) {
                pursue(*test);
            }
        }
        if (!catch_.counterexample && problem_.reference) {
            search(draws_of(kLargePlan, probe_.wants_limit() ? 2 : 1), 1);
        }
        catch_.note = note();
        return std::move(catch_);
    }

private:
    struct Start {
        engine::TestRun run;
        std::string test;  // empty if it was generated
        bool is_known_to_fail = false;

        const engine::TestCase& data() const { return run.test; }
    };

    // Words are no measure of these: [1,2,3] is one.
    size_t nested_values_in(const engine::TestCase& test) const {
        const std::optional<input_format::Format>& format = inputs_.input_format();
        const std::optional<input_format::Layout> layout =
            format && format->is_nested() ? input_format::lay_out(*format, test.input.text())
                                          : std::nullopt;
        const auto is_written = [](const input_format::Token& token) { return token.size != 0; };
        return layout ? static_cast<size_t>(std::ranges::count_if(layout->tokens, is_written)) : 0;
    }

    Text note() const {
        if (catch_.counterexample ? expects_pattern(problem_, catch_.test)
                                  : problem::uses_patterns(problem_) && !inputs_.can_generate()) {
            return say("compare.only_tests");
        }
        if (!inputs_.has_answers()) {
            return say("explain.no_reference");
        }
        if (!catch_.counterexample) {
            return say(inputs_.can_generate() && !gives_args_or_files(problem_)
                           ? "explain.nothing_found"
                       : problem_.has_commands() ? "explain.no_new_commands"
                       : problem_.generator      ? "explain.mixed_comparisons"
                                                 : "explain.no_generator");
        }
        const engine::TestCase& test = catch_.test;
        const auto misses = static_cast<size_t>(
            std::ranges::count_if(missed_sizes_, [&](Bytes size) { return size < best_size(); }));
        if (best_size() > kLargeExample && misses >= kLeastMissesToTell && !probe_.wants_limit()) {
            return say("explain.only_large", misses);
        }
        return test.is_command() || is_tiny(test) || catch_.counterexample->is_minimal ||
                       inputs_.can_shrink(test)
                   ? Text()
                   : say("explain.no_shrinker");
    }

    Bytes best_size() const { return given_size(catch_.test); }

    // The smallest that fails as the goal's test does. Judging stops early, so not all have run.
    std::optional<Start> failing_test() {
        const auto load = [&](size_t test) {
            return load_with_named_files(inputs_.revision(), test);
        };
        if (!goal_.test) {
            return std::nullopt;
        }
        const engine::TestCase data = load(*goal_.test);
        Start start{subject_.run_on(data, effort_, probe_.wants_limit()),
                    problem_.tests[*goal_.test].name, true};
        if (!probe_.is_hit(start.run)) {
            return std::nullopt;
        }
        if (probe_.wants_limit()) {
            return start;
        }
        probe_.kind = kind_of_failure(problem_, start.run);
        std::multimap<Bytes, size_t> smaller;
        for (const size_t test : goal_.other_tests) {
            if (const Bytes size = given_size(load(test)); size < given_size(data)) {
                smaller.emplace(size, test);
            }
        }
        size_t tried = 0;
        for (auto next = smaller.begin(); next != smaller.end() && tried++ < kMostOtherTests;
             ++next) {
            engine::TestRun run = subject_.run_on(load(next->second), effort_, true);
            if (probe_.is_hit(run) && !inputs_.revision().fault_of(next->second)) {
                return Start{std::move(run), problem_.tests[next->second].name, true};
            }
        }
        return start;
    }

    void search(const std::vector<Draw>& draws, size_t most_starts) {
        const Deadline deadline(goal_.test ? effort_.time / 4 : effort_.time);
        const auto generated = [&](size_t i) {
            const auto input = inputs_.generated(draws[i].size, draws[i].number);
            // One that is far larger than the best so far is unlikely to end up smaller.
            const bool is_hopeless =
                input && catch_.counterexample && given_size(*input) > 3 * best_size();
            return Candidate{is_hopeless ? std::nullopt : input};
        };
        const auto on_miss = [&](const engine::TestCase& test) {
            missed_sizes_.push_back(given_size(test));
        };
        for (size_t next = 0, starts = 0;
             starts < most_starts && !is_settled() && inputs_.can_generate();) {
            effort_.report(say("explain.searching"));
            std::optional<Probe::Hit> hit = probe_.first_hit(
                next, draws.size(), generated, inputs_.generates_by_guess(), deadline, on_miss);
            if (!hit) {
                return;
            }
            next = hit->index + 1;
            // Most slow inputs are not slow enough, and shrinking one would only make it less so.
            const bool is_doubtful =
                hit->run.result.verdict == Verdict::kTLE && draws[hit->index].size > kTinySize;
            if (!is_doubtful || really_failing(hit->run.test)) {
                ++starts;
                pursue({std::move(hit->run)});
            }
        }
    }

    // Past a limit, every further try would cost the whole limit.
    bool is_settled() const {
        return catch_.counterexample && (probe_.wants_limit() || best_size() > kSmallInput);
    }

    void pursue(const Start& start) {
        if (!shrunk_.insert(start.data().given_hash()).second) {
            return;
        }
        Probe probe = probe_;
        probe.verdict = probe_.verdict.value_or(start.run.result.verdict);
        if (goal_.verdict && !probe.wants_limit()) {
            probe.kind = kind_of_failure(problem_, start.run);
        }
        if (keep(start, shrink(probe, start.run,
                               Deadline(effort_.time / (probe.wants_limit() ? 7 : 3))))) {
            probe_.verdict = probe.verdict;
        }
    }

    // False if it does not fail under the real limits.
    bool keep(const Start& start, Shrunk shrunk) {
        std::ranges::reverse(shrunk.trail);
        std::optional<engine::TestRun> end = std::move(shrunk.end);
        if (end->result.verdict == Verdict::kTLE) {
            const Bytes smallest = given_size(shrunk.trail.front());
            end = confirm(start, shrunk.trail);
            shrunk.is_minimal = shrunk.is_minimal && end && given_size(end->test) == smallest;
        } else {
            shrunk.trail.resize(1);
        }
        if (!end || (catch_.counterexample && given_size(end->test) >= best_size())) {
            return end.has_value();
        }
        const bool has_moved = end->test.given_hash() != start.data().given_hash();
        // No validator reads arguments or files.
        const bool is_new_command = end->test.is_command() && (has_moved || start.test.empty());
        const bool is_by_format = (start.test.empty() && inputs_.generates_by_format()) ||
                                  (has_moved && inputs_.shrinks_by_format());
        catch_.counterexample = {
            .verdict = end->result.verdict,
            .message = end->result.message,
            .evidence = *end->evidence,
            .from_test =
                start.test.empty() ? test_of_frame(inputs_.revision(), start.data()) : start.test,
            .is_minimal = shrunk.is_minimal,
            .is_inferred = is_new_command || (is_by_format && inputs_.is_unchecked()),
            .ran_out_of_time = shrunk.ran_out_of_time,
            .status = end->test.status.value_or(0)};
        catch_.test = end->test;
        catch_.stopped = end->result;
        catch_.trail =
            is_about_limits(end->result.verdict) ? shrunk.trail : std::vector<engine::TestCase>();
        return true;
    }

    // Under the real limits. Each input gets only one such run, which may take the whole limit.
    std::optional<engine::TestRun> really_failing(const engine::TestCase& input) {
        const auto [known, is_new] = real_runs_.try_emplace(input.given_hash());
        std::optional<engine::TestRun>& run = known->second;
        if (is_new) {
            run = subject_.run(input, effort_);
        }
        const bool fails = run && (goal_.verdict ? run->result.verdict == goal_.verdict
                                                 : run->result.verdict != Verdict::kAC);
        return fails ? run : std::nullopt;
    }

    // Runs ever larger inputs of the trail under the real limits, until one really fails. From the
    // small end, since a pass is cheap there. A large one would teach no more than the start does.
    std::optional<engine::TestRun> confirm(const Start& start,
                                           std::vector<engine::TestCase>& trail) {
        effort_.report(say("explain.confirming"));
        const Deadline deadline(effort_.time / 3);
        for (size_t at = 0; at + 1 < trail.size() && given_size(trail[at]) <= kSmallInput &&
                            !deadline.has_passed();
             at += 1 + at / 2) {
            std::optional<engine::TestRun> run = really_failing(trail[at]);
            if (run && (!inputs_.shrinks_by_guess(run->test) || probe_.passes_vetting(*run))) {
                trail.resize(at + 1);
                return run;
            }
        }
        if (!start.is_known_to_fail) {
            return really_failing(start.data());
        }
        return engine::TestRun{goal_.failure, start.run.evidence, start.data()};
    }

    const Subject& subject_;
    Inputs& inputs_;
    const Problem& problem_;
    const SearchGoal& goal_;
    const Effort& effort_;
    Probe probe_;
    std::set<Digest> shrunk_;
    std::map<Digest, std::optional<engine::TestRun>> real_runs_;
    std::vector<Bytes> missed_sizes_;
    SearchResult catch_;
};

}  // namespace

SearchResult find_counterexample(const Subject& subject, const SearchGoal& goal,
                                 const Effort& effort) {
    return Search(subject, goal, effort).run();
}

}  // namespace judge::explain
