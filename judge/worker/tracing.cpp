#include "worker/tracing.hpp"

#include "base/strings.hpp"
#include "engine/lab/unmarked_runs.hpp"
#include "explain/clues/clues.hpp"
#include "explain/explain.hpp"
#include "explain/trace/lab_trace.hpp"
#include "worker/runs.hpp"

namespace judge::worker {
namespace {

// Of a longer output, no step is known.
constexpr Bytes kLongestTracedText = 256 * kKiB;

std::optional<Bytes> offset_of(std::string_view text, check::Place place) {
    Bytes start = 0;
    for (size_t line = 1; line < place.line; ++line) {
        start = text.find('\n', start);
        if (start++ == std::string_view::npos) {
            return std::nullopt;
        }
    }
    return place.line != 0 && start + place.column <= text.size()
               ? std::optional(start + place.column)
               : std::nullopt;
}

// A mark points at a word, which may start well.
Bytes past_common_start(std::string_view output, Bytes at, std::string_view expected) {
    Bytes end = at;
    while (end < output.size() && end - at < expected.size() && !is_blank(output[end]) &&
           output[end] == expected[end - at]) {
        ++end;
    }
    while (end > at && end < output.size() && (output[end] & 0xC0) == 0x80) {
        --end;
    }
    return end;
}

// `judged` is `printed` less its prompts. None if the place could be more than one.
std::optional<Bytes> offset_with_prompts(std::string_view judged, Bytes at,
                                         std::string_view printed) {
    if (printed.ends_with(judged.substr(at))) {
        return printed.size() - (judged.size() - at);
    }
    const Bytes start = judged.substr(0, at).rfind('\n') + 1;
    const std::string_view line = judged.substr(start, judged.find('\n', at) - start);
    const Bytes found = printed.find(line);
    return found != std::string_view::npos && found == printed.rfind(line)
               ? std::optional(found + at - start)
               : std::nullopt;
}

// Then a checker that names no line can mean only that one.
bool is_one_line(const engine::Evidence& evidence) {
    using Role = engine::Pane::Role;
    const std::string output = evidence.output().text(kLongestTracedText);
    return !evidence.has(Role::kCommand) && !evidence.has(Role::kExpectedFile) &&
           !evidence.has(Role::kPromptedOutput) && !output.empty() &&
           output.find('\n') >= output.size() - 1;
}

}  // namespace

bool can_be_traced(const Problem& problem) {
    return problem.harness->has_answers || !problem.harness->takes_input;
}

void require_traceable(const Problem& problem) {
    if (!can_be_traced(problem)) {
        throw UserError(say("step.interactive", problem.id));
    }
}

std::optional<size_t> first_sample(const Problem& problem) {
    for (size_t test = 0; test < problem.tests.size(); ++test) {
        if (const problem::Group& group = problem.groups[problem.tests[test].group];
            group.name == problem::kSampleGroup && !group.hidden) {
            return test;
        }
    }
    return std::nullopt;
}

std::optional<Bytes> first_wrong_byte(const engine::Evidence& evidence) {
    using Role = engine::Pane::Role;
    const engine::Pane& expected = evidence.pane(Role::kExpectedOutput);
    const std::string output = evidence.output().text(kLongestTracedText);
    const std::string answer = expected.text.text(kLongestTracedText);
    std::optional<Bytes> at = offset_of(output, evidence.pane(Role::kOutput).mark);
    if (const std::optional<Bytes> in_answer = offset_of(answer, expected.mark);
        at && in_answer && !expected.is_pattern) {
        at = past_common_start(output, *at, std::string_view(answer).substr(*in_answer));
    }
    return at && evidence.has(Role::kPromptedOutput)
               ? offset_with_prompts(output, *at, evidence.printed().text(kLongestTracedText))
               : at;
}

TracedSolution::TracedSolution(Revision& revision, const Source& source, unsigned jobs)
    : revision_(revision),
      source_(source),
      editable_(revision, explain::without_library(revision, source)),
      when_(jobs > 1 ? std::launch::async : std::launch::deferred),
      tracer_(std::async(when_, [this] { return std::make_unique<explain::Tracer>(editable_); })) {}

term::TracedRun TracedSolution::on(engine::Trial trial, const std::stop_token& stop) {
    trial.heeds_rules = false;
    std::future<engine::Experiment> plain =
        std::async(when_, [&] { return engine::run_experiment(revision_, source_, trial, stop); });
    // Which exit status is an error is known only once the reference has run.
    engine::TestCase test = trial.test;
    if (!trial.has_answer && (test.is_command() || revision_.problem().has_commands())) {
        test.status.reset();
    }
    explain::Trace trace = tracer_.get()->trace(test, stop);
    return finish(std::move(trace), plain.get());
}

term::TracedRun TracedSolution::on(const explain::Counterexample& example,
                                   const engine::TestCase& test, const std::stop_token& stop) {
    return finish(tracer_.get()->trace(test, stop),
                  {.result = {.verdict = example.verdict, .message = example.message},
                   .evidence = example.evidence});
}

term::TracedRun TracedSolution::finish(explain::Trace trace,
                                       const engine::Experiment& plain) const {
    const engine::Evidence& evidence = plain.evidence;
    if (plain.result.verdict == Verdict::kJE) {
        throw JudgeError(plain.result.message);
    }
    term::TracedRun run{.trace = std::move(trace),
                        .args = evidence.args,
                        .takes_others = revision_.problem().takes_other_answers()};
    run.clues = explain::clues_of(run.trace);
    if (plain.unchecked.empty()) {
        run.verdict = plain.result.verdict;
        run.message = plain.result.message;
    } else if (run.trace.ending.empty()) {
        // The reason for a missing answer may quote the reference.
        run.message = plain.lacks_answer ? say("site.run.no_answer") : plain.unchecked;
    }
    if (evidence.has(engine::Pane::Role::kExpectedOutput)) {
        run.expected = evidence.answer().text(kLongestTracedText);
    }
    // The mark is the plain run's, so it holds only as far as the two runs agree.
    const std::string& output = run.trace.output;
    std::optional<Bytes> at = first_wrong_byte(evidence);
    if (!at && run.verdict == Verdict::kWA && run.takes_others && is_one_line(evidence)) {
        at = 0;
    }
    if (at && *at < kLongestTracedText &&
        evidence.printed().text(*at + 1) == output.substr(0, *at + 1)) {
        run.first_wrong = at;
    }
    return run;
}

term::TracedRun trace_unit_test(Revision& revision, const Source& source, const std::string& name,
                                const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    const std::vector<engine::Experiment> tried =
        engine::run_visible_tests(revision, source, name, stop);
    const auto failed = std::ranges::find_if(
        tried, [](const engine::Experiment& one) { return one.result.verdict != Verdict::kAC; });
    const engine::TestResult& result = (failed != tried.end() ? *failed : tried.front()).result;
    term::TracedRun run{.origin = term::TracedRun::Origin::kTest,
                        .test = result.name.empty() ? name : result.name};
    run.unit_tests = visible_test_names(problem);
    // No test is run if a rule is broken.
    run.test = run.test.empty() ? run.unit_tests.at(0) : run.test;
    run.verdict = result.verdict;
    run.message = result.message;
    const auto test = std::ranges::find(problem.tests, run.test, &problem::Test::name);
    run.trace = explain::trace_of_unit_test(
        revision, source, static_cast<size_t>(test - problem.tests.begin()), stop);
    run.clues = explain::clues_of(run.trace);
    return run;
}

}  // namespace judge::worker
