#include "explain/explain.hpp"

#include "engine/harness/driver_faults.hpp"
#include "explain/clues/clue_search.hpp"
#include "explain/counterexample/probe.hpp"
#include "explain/counterexample/search.hpp"
#include "explain/counterexample/visualizer.hpp"
#include "explain/growth/growth.hpp"
#include "explain/hints/compile_hints.hpp"
#include "explain/hints/hints.hpp"
#include "explain/localize/crash.hpp"
#include "explain/localize/hot_line.hpp"
#include "explain/localize/lab_lines.hpp"
#include "explain/localize/suspects.hpp"

namespace judge::explain {
namespace {

// A checked build is several times slower, so it is not asked to repeat a long run.
constexpr Bytes kLargestSlowInputToCheck = 64;

Duration start_up_time(const Result& result) {
    std::optional<Duration> least;
    for (const engine::TestResult& test : result.tests) {
        if (test.verdict == Verdict::kAC || test.verdict == Verdict::kWA ||
            test.verdict == Verdict::kRE) {
            least = std::min(least.value_or(test.cpu), test.cpu);
        }
    }
    return least.value_or(Duration());
}

bool may_see(Reader reader, const Result& result, size_t test) {
    return reader == Reader::kOwner || !result.groups[result.tests[test].group].group.hidden;
}

SearchGoal goal_of(const Problem& problem, const Result& result, Reader reader) {
    if (result.verdict == Verdict::kAC) {
        return {};
    }
    SearchGoal goal{result.verdict, test_to_explain(result, reader)};
    goal.failure = goal.test ? result.tests[*goal.test] : engine::TestResult();
    for (size_t test = 0; test < result.tests.size(); ++test) {
        const Verdict verdict = result.tests[test].verdict;
        // A generated test that was skipped may not even have been made.
        if (may_see(reader, result, test) &&
            (verdict == result.verdict ||
             (verdict == Verdict::kSkip && !problem.tests[test].recipe))) {
            goal.other_tests.push_back(test);
        }
    }
    return goal;
}

std::optional<Picture> picture_of(Revision& revision, Verdict verdict,
                                  const engine::Evidence& evidence) {
    // A visualizer is given only stdin and stdout.
    if (evidence.has(engine::Pane::Role::kCommand) ||
        evidence.has(engine::Pane::Role::kExpectedFile)) {
        return std::nullopt;
    }
    // What a run printed before it was stopped is no answer to find fault with.
    const Blob& output = verdict == Verdict::kWA ? evidence.output() : evidence.answer();
    return visualize(revision, {evidence.input(), evidence.answer(), output}).picture;
}

class Explainer {
public:
    Explainer(Inputs& inputs, const Source& source, const Result& result, Reader reader,
              const Effort& effort, const Stages& stages)
        : inputs_(inputs),
          revision_(inputs.revision()),
          source_(without_library(revision_, source)),
          result_(result),
          reader_(reader),
          effort_(effort),
          stages_(stages) {}

    Explanation run() {
        attempt([&] {
            if (!revision_.problem().harness->takes_input) {
                explain_unit_test();
                return;
            }
            build_programs();
            explain_run();
        });
        return std::move(explanation_);
    }

private:
    // One part's failure leaves the others standing.
    template <typename Part>
    void attempt(Part part) {
        try {
            part();
        } catch (const std::exception& error) {
            // The details may quote any of the problem's files.
            explanation_.note =
                say("explain.incomplete",
                    reader_ == Reader::kOwner ? text_of(error) : say("explain.fault_withheld"));
        }
    }

    void build_programs() {
        const Problem& problem = revision_.problem();
        const std::pair<const char*, const std::optional<problem::ProgramFiles>&> roles[] = {
            {"visualizer", problem.visualizer},
            {"shrinker", problem.shrinker},
            {"generator", problem.generator}};
        effort_.report(say("explain.preparing"));
        parallel_for(std::size(roles) + 1, effort_.jobs, [&](size_t i) {
            try {
                if (i < std::size(roles)) {
                    revision_.tools().program(roles[i].first, roles[i].second);
                } else {
                    revision_.tools().validators().build_all();
                }
            } catch (const JudgeError&) {
                // Missing or broken: whatever needs it says so.
            }
        });
    }

    void explain_unit_test() {
        if (stages_.depth == problem::Feedback::kLine) {
            announce_example({});
            find_lines_in_lab(inputs_, source_, result_, reader_, effort_, explanation_);
            // A traced build compiles the tests again, so it is made only where no edit helped.
            if (std::ranges::all_of(explanation_.suspects, &std::string::empty, &Suspect::edit)) {
                explanation_.hints =
                    add_clues(search_for_clues_in_lab(revision_, source_, result_, effort_),
                              result_.verdict, explanation_.suspects);
            }
        }
    }

    void explain_run() {
        const compile::Build build = revision_.build(source_);
        if (!build.program) {
            return;
        }
        const Subject subject(inputs_, *build.program, start_up_time(result_));
        const EditableSource editable(revision_, source_);
        // These builds take longer than the search, so they are made meanwhile.
        const auto when = effort_.jobs > 1 ? std::launch::async : std::launch::deferred;
        std::future<void> checked_build = std::async(when, [&] {
            inputs_.prepare_vetting();
            if (stages_.depth == problem::Feedback::kLine && has_ended()) {
                prepare_to_locate_crash(revision_.engine(), revision_.tools().with_driver(source_));
            }
        });
        std::future<std::optional<SwitchedBuild>> counter = std::async(when, [&] {
            return result_.verdict == Verdict::kTLE || result_.verdict == Verdict::kOLE
                       ? SwitchedBuild::of(editable, {})
                       : std::nullopt;
        });
        std::future<std::optional<Tracer>> tracer =
            std::async(when, [&] { return tracer_of(editable); });
        const SearchResult found = find_example(subject);
        attempt([&] { failure_ = shown_failure(found); });
        std::vector<Observation> observations;
        attempt([&] { observations = observe(subject, source_, result_, failure(), effort_); });
        announce_example(observations);
        std::optional<Suspect> slow_line;
        if (is_about_limits(result_.verdict)) {
            attempt([&] { slow_line = study_slowness(subject, editable, found, counter.get()); });
        }
        std::future<std::vector<TraceClue>> traced = std::async(when, [&] {
            const std::optional<Tracer> built =
                explanation_.counterexample && failure_ ? tracer.get() : std::nullopt;
            return built ? search_for_clues(*built, editable.language(), inputs_, *failure_,
                                            observations, effort_)
                         : std::vector<TraceClue>();
        });
        if (stages_.depth == problem::Feedback::kLine) {
            checked_build.wait();
            attempt([&] { find_crash(); });
            attempt([&] { find_suspects(editable, slow_line); });
        }
        give_hints(observations, traced);
    }

    // The clues come first in time, since their suspects may contradict a supposed cause.
    void give_hints(const std::vector<Observation>& observations,
                    std::future<std::vector<TraceClue>>& traced) {
        std::vector<Hint> told;
        attempt([&] { told = add_clues(traced.get(), result_.verdict, explanation_.suspects); });
        explanation_.hints = hints_from(observations, explanation_.suspects);
        std::ranges::move(told, std::back_inserter(explanation_.hints));
    }

    std::optional<Tracer> tracer_of(const EditableSource& editable) const try {
        return stages_.depth == problem::Feedback::kLine ? std::optional(Tracer(editable))
                                                         : std::nullopt;
    } catch (const UserError&) {
        return std::nullopt;  // `judge trace` says why
    }

    bool has_ended() const {
        return result_.verdict == Verdict::kWA || result_.verdict == Verdict::kRE;
    }

    SearchResult find_example(const Subject& subject) {
        SearchResult found;
        attempt([&] {
            found = find_counterexample(subject, goal_of(revision_.problem(), result_, reader_),
                                        effort_);
            explanation_.note = found.note;
        });
        explanation_.counterexample = found.counterexample;
        if (std::optional<Counterexample>& example = explanation_.counterexample) {
            attempt([&] {
                example->picture = picture_of(revision_, example->verdict, example->evidence);
            });
            if (example->verdict == Verdict::kRE && !revision_.problem().drivers.empty()) {
                example->message = engine::with_driver_expectation(
                    revision_, source_, example->message, example->evidence);
            }
            example->evidence.error_output = source_.with_own_name(example->evidence.error_output);
        }
        return found;
    }

    // The run that the reader is shown, if it is at hand whole.
    std::optional<engine::TestRun> shown_failure(const SearchResult& found) const {
        if (explanation_.counterexample) {
            return engine::TestRun{found.stopped, explanation_.counterexample->evidence,
                                   found.test};
        }
        const std::optional<size_t> test = test_to_explain(result_, reader_);
        if (!test || test != result_.first_failure || !result_.evidence ||
            result_.evidence->is_cut) {
            return std::nullopt;
        }
        return engine::TestRun{result_.tests[*test], result_.evidence,
                               load_with_named_files(revision_, *test)};
    }

    const engine::TestRun* failure() const { return failure_ ? &*failure_ : nullptr; }
    const engine::TestCase* failing_test() const { return failure_ ? &failure_->test : nullptr; }

    // With no supposed cause, since a suspect may yet contradict it.
    void announce_example(const std::vector<Observation>& observations) const {
        if (stages_.on_example && stages_.depth == problem::Feedback::kLine) {
            Explanation so_far = explanation_;
            so_far.is_provisional = true;
            std::ranges::transform(observations, std::back_inserter(so_far.hints),
                                   &Observation::seen);
            stages_.on_example(so_far);
        }
    }

    void find_crash() {
        const engine::TestRun* run = failure();
        if (run != nullptr && (has_ended() || given_size(run->test) <= kLargestSlowInputToCheck)) {
            effort_.report(say("explain.checking"));
            explanation_.crash =
                locate_crash(revision_, source_, run->test, run->evidence->error_output, effort_);
        }
    }

    std::optional<Suspect> study_slowness(const Subject& subject, const EditableSource& editable,
                                          const SearchResult& found,
                                          const std::optional<SwitchedBuild>& counter) {
        const MeasuredGrowth measured =
            result_.verdict == Verdict::kOLE
                ? MeasuredGrowth()
                : measure_growth(subject, result_.verdict, found, counter ? &*counter : nullptr,
                                 effort_);
        explanation_.growth = measured.growth;
        const bool is_understood =
            measured.growth && measured.growth->kind != Growth::Class::kUnclear;
        const std::optional<engine::TestCase> input =
            (is_understood && measured.slow_input) || failure() == nullptr ? measured.slow_input
                                                                           : failure()->test;
        return counter && input && stages_.depth == problem::Feedback::kLine
                   ? hot_line(editable, *counter, *input, effort_)
                   : std::nullopt;
    }

    void find_suspects(const EditableSource& editable, const std::optional<Suspect>& slow_line) {
        const std::optional<Suspect> observed =
            explanation_.crash ? suspect_of(*explanation_.crash, source_) : slow_line;
        // It stands even if the search fails.
        explanation_.suspects = best_suspects({}, observed);
        // No small edit turns one method into another.
        const Growth::Class growth = explanation_.growth.value_or(Growth()).kind;
        if (growth == Growth::Class::kQuadratic || growth == Growth::Class::kLinear) {
            return;
        }
        EditSuspects by_edits =
            suspects_by_edits(editable, inputs_, result_, failing_test(), effort_);
        explanation_.shortfall = by_edits.shortfall;
        explanation_.suspects = best_suspects(std::move(by_edits.suspects), observed);
    }

    Inputs& inputs_;
    Revision& revision_;
    const Source source_;
    const Result& result_;
    Reader reader_;
    const Effort& effort_;
    const Stages& stages_;
    Explanation explanation_;
    std::optional<engine::TestRun> failure_;
};

}  // namespace

Source without_library(Revision& revision, Source source) {
    engine::drop_copies_of(revision.tools().library(*source.language), source);
    return source;
}

std::optional<size_t> test_to_explain(const Result& result, Reader reader) {
    for (size_t test = 0; test < result.tests.size(); ++test) {
        if (result.tests[test].verdict == result.verdict && may_see(reader, result, test)) {
            return test;
        }
    }
    return std::nullopt;
}

Explanation explain(Inputs& inputs, const Source& source, const Result& result, Reader reader,
                    const Effort& effort, const Stages& stages) {
    // The students' copy lacks the hidden tests, so passing the others proves little.
    if (result.verdict == Verdict::kAC && inputs.uses_stored_answers() &&
        stages.depth != problem::Feedback::kVerdict) {
        Explanation found = Explainer(inputs, source, result, reader, effort, stages).run();
        return found.counterexample ? found : Explanation();
    }
    if (result.verdict == Verdict::kAC || result.verdict == Verdict::kJE ||
        stages.depth == problem::Feedback::kVerdict) {
        return {};
    }
    if (result.verdict == Verdict::kCE) {
        return {.hints = compile_hints(source, result.diagnostics)};
    }
    if (const problem::HarnessKind& harness = *inputs.revision().problem().harness;
        harness.takes_input && !harness.has_answers) {
        return {.note = say("interactive.no_explanation")};
    }
    return Explainer(inputs, source, result, reader, effort, stages).run();
}

SearchResult find_example_only(Inputs& inputs, const Source& source, const Result& result,
                               Reader reader, const Effort& effort) try {
    Revision& revision = inputs.revision();
    if (result.tests.empty() || (result.verdict == Verdict::kAC && !inputs.uses_stored_answers())) {
        return {};
    }
    const compile::Build build = revision.build(without_library(revision, source));
    return find_counterexample(Subject(inputs, build.program.value(), start_up_time(result)),
                               goal_of(revision.problem(), result, reader), effort);
} catch (const JudgeError&) {
    return {};  // `explain` says what is wrong with the problem's programs
}

std::optional<Picture> picture_of_failure(Revision& revision, const Result& result) try {
    return result.verdict == Verdict::kWA && result.evidence
               ? picture_of(revision, result.verdict, *result.evidence)
               : std::nullopt;
} catch (const JudgeError&) {
    return std::nullopt;  // `explain` and `judge all` report a broken visualizer
}

}  // namespace judge::explain
