#include "report/lab_run.hpp"

#include <algorithm>

#include "report/json_report.hpp"
#include "report/terminal/explanation_view.hpp"
#include "report/terminal/result_view.hpp"
#include "report/wording.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::report {
namespace {

using RunTrial = term::RunOutcome::Trial;

// More would push the first off the screen.
constexpr size_t kFailuresShownInFull = 3;

Verdict verdict_of_trial(const RunTrial& trial) {
    return trial.experiment.result.verdict;
}

std::string render_unit_test(const Display& display, const RunTrial& trial, bool is_in_full) {
    const engine::TestResult& result = trial.experiment.result;
    const std::string heading = display.paragraph(verdict_label(result.verdict) + "  " + trial.name,
                                                  0, style_of(result.verdict));
    return is_in_full
               ? join_pieces({heading, render_evidence(display, trial.experiment.evidence, false),
                              render_what_is_wrong(display, result.message),
                              render_causes(display, {}, {.crash = trial.crash}, {})})
               : heading + display.paragraph(result.message, 4);
}

Json unit_test_json(const RunTrial& trial, Locale locale) {
    using Role = engine::Pane::Role;
    const engine::Evidence& evidence = trial.experiment.evidence;
    const auto value_of = [&](Role role) {
        const std::string line = evidence.pane(role).text.text();
        return evidence.has(Role::kExpectedValue) ? Json(line.substr(0, line.rfind('\n'))) : Json();
    };
    const engine::Pane* source = evidence.find(Role::kTestSource);
    Json json = test_json(trial.experiment.result, locale);
    json.erase("reused");
    json.update({{"source", source == nullptr ? Json()
                                              : Json{{"file", source->name},
                                                     {"line", source->lines_before + 1},
                                                     {"text", source->text.text()}}},
                 {"expected", value_of(Role::kExpectedValue)},
                 {"actual", value_of(Role::kActualValue)},
                 {"output", evidence.output().text()},
                 {"stderr", evidence.error_output},
                 {"crash", crash_json(trial.crash, locale)}});
    return json;
}

}  // namespace

Verdict verdict_of_run(const term::RunOutcome& run) {
    const auto failed = std::ranges::find_if(run.trials, &RunTrial::has_failed);
    return failed == run.trials.end() ? Verdict::kAC : verdict_of_trial(*failed);
}

Text unit_test_tally(const term::RunOutcome& run) {
    if (!run.is_of_lab() || verdict_of_run(run) == Verdict::kCE) {
        return {};
    }
    const Text tally =
        say("lab_run.tally", std::ranges::count(run.trials, Verdict::kAC, verdict_of_trial),
            run.trials.size());
    const auto skipped = std::ranges::count(run.trials, Verdict::kSkip, verdict_of_trial);
    return skipped == 0 ? tally : say("lab_run.cut_short", tally, skipped);
}

std::string render_lab_run(const Display& display, const term::RunOutcome& run) {
    const engine::Experiment& first = run.trials.at(0).experiment;
    const Verdict verdict = verdict_of_run(run);
    std::vector<std::string> pieces{render_diagnostics(
        display, first.diagnostics,
        Result{.verdict = verdict, .diagnostics = first.diagnostics}.has_compile_errors())};
    if (verdict == Verdict::kCE) {
        pieces.push_back(display.paragraph(verdict_label(verdict), 0, style_of(verdict)) +
                         display.paragraph(first.result.message, 2));
        pieces.push_back(render_hints(display, run.compile_hints));
        return join_pieces(pieces);
    }
    std::string brief;
    std::vector<std::string> in_full;
    for (const RunTrial& trial : run.trials) {
        const bool is_in_full = !trial.experiment.result.is_withheld &&
                                (run.trials.size() == 1 ||
                                 (trial.has_failed() && in_full.size() < kFailuresShownInFull));
        (is_in_full ? in_full.emplace_back() : brief) +=
            render_unit_test(display, trial, is_in_full);
    }
    pieces.push_back(brief);
    pieces.push_back(join_pieces(in_full));
    pieces.push_back(display.paragraph(unit_test_tally(run), 0, Style::kBold));
    return join_pieces(pieces);
}

Json lab_run_json(const term::RunOutcome& run, const std::string& problem, Locale locale) {
    const engine::Experiment& first = run.trials.at(0).experiment;
    const auto failed = std::ranges::find_if(run.trials, &RunTrial::has_failed);
    Json tests = Json::array();
    for (const RunTrial& trial : run.trials) {
        if (!trial.name.empty()) {
            tests.push_back(unit_test_json(trial, locale));
        }
    }
    return {
        {"schema", kReportSchema},
        {"problem", problem},
        {"verdict", problem::code_of(verdict_of_run(run))},
        {"message", failed == run.trials.end() ? "" : failed->experiment.result.message.in(locale)},
        {"isolation", sandbox::name_of(run.isolation)},
        {"compile", {{"message", first.diagnostics}}},
        {"hints", hints_json(run.compile_hints, locale)},
        {"tests", std::move(tests)}};
}

}  // namespace judge::report
