#include "cli/commands/run.hpp"

#include "author/run_arguments.hpp"
#include "author/test_names.hpp"
#include "base/strings.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/remote_submit.hpp"
#include "cli/commands/trace.hpp"
#include "cli/context.hpp"
#include "cli/exit_status.hpp"
#include "cli/given_run.hpp"
#include "cli/handed_in.hpp"
#include "cli/warm_up.hpp"
#include "engine/experiment.hpp"
#include "intake/file_names.hpp"
#include "problem/driven.hpp"
#include "report/json_report.hpp"
#include "report/lab_run.hpp"
#include "report/statement.hpp"
#include "report/terminal/explanation_view.hpp"
#include "report/terminal/progress.hpp"
#include "report/terminal/result_view.hpp"
#include "report/wording.hpp"
#include "worker/runs.hpp"

namespace judge::cli {
namespace {

// A program that cannot open its file is hard to tell from one that is wrong, and it agrees with a
// reference that cannot either.
Text note_on_ungiven_files(const engine::TestCase& run, const Problem* problem,
                           const engine::Evidence& evidence) {
    std::vector<std::string> names = ungiven_files(run, problem);
    for (const engine::Pane& pane : evidence.panes) {
        std::erase(names, pane.name);
    }
    return names.empty() ? Text() : say("record.run_ungiven", intake::list_of_names(names));
}

Json written_files_json(const engine::Evidence& evidence) {
    Json files = Json::array();
    for (const engine::Pane& pane : evidence.panes) {
        if (pane.role == engine::Pane::Role::kWrittenFile) {
            files.push_back(
                {{"name", pane.name}, {"text", pane.is_bytes ? Json() : Json(pane.text.text())}});
        }
    }
    return files;
}

Json experiment_json(const term::RunOutcome& run, const std::string& problem, Locale locale) {
    const engine::Experiment& experiment = run.trials.front().experiment;
    Json json = report::test_json(experiment.result, locale);
    json.erase("name");
    json.erase("reused");
    json.update({{"schema", report::kReportSchema},
                 {"problem", problem},
                 {"isolation", sandbox::name_of(run.isolation)},
                 {"compile", {{"message", experiment.diagnostics}}},
                 {"note", experiment.unchecked.in(locale)},
                 {"output", experiment.evidence.printed().text()},
                 {"args", experiment.evidence.args},
                 {"files", written_files_json(experiment.evidence)},
                 {"stderr", experiment.evidence.error_output},
                 {"hints", report::hints_json(run.compile_hints, locale)},
                 {"crash", report::crash_json(run.trials.front().crash, locale)}});
    if (!experiment.has_verdict()) {
        json["verdict"] = nullptr;
    }
    return json;
}

std::string render_experiment(const report::Display& display, const term::RunOutcome& run,
                              const Text& ungiven) {
    const engine::Experiment& experiment = run.trials.front().experiment;
    const engine::TestResult& result = experiment.result;
    const report::Style style = result.verdict == Verdict::kAC && !ungiven.empty()
                                    ? report::Style::kWarning
                                    : report::style_of(result.verdict);
    std::string ending = experiment.has_verdict()
                             ? display.words(report::verdict_label(result.verdict), style)
                             : display.words(say("run.ended"), report::Style::kBold);
    if (result.runs != 0) {
        ending += "   " + report::format_run_time(result.cpu) + " · " + format_size(result.memory);
    }
    // All that was kept of stderr: it is what a student debugs with.
    const std::string& error_output = experiment.evidence.error_output;
    return report::join_pieces(
        {report::render_diagnostics(display, experiment.diagnostics,
                                    result.verdict == Verdict::kCE),
         error_output.empty()
             ? ""
             : display.paragraph(say("result.error_output"), 2, report::Style::kBold) +
                   report::Display().paragraph(error_output, 4),
         report::render_panes(display, experiment.evidence, run.takes_others,
                              [&](const engine::Pane& pane) {
                                  return pane.role == engine::Pane::Role::kWrittenFile ||
                                         (pane.is_expected() && result.verdict == Verdict::kWA);
                              }),
         ending + "\n" + display.paragraph(report::full_message(result), 2) +
             display.paragraph(experiment.unchecked, 2, report::Style::kWarning) +
             display.paragraph(ungiven, 2, report::Style::kWarning),
         report::render_causes(
             display, {}, {.hints = run.compile_hints, .crash = run.trials.front().crash}, {})});
}

int report_experiment(Context& context, const term::RunOutcome& run, const std::string& problem,
                      const Text& ungiven) {
    const engine::Experiment& experiment = run.trials.front().experiment;
    if (context.options().json) {
        context.out().print_json(experiment_json(run, problem, context.options().locale));
        context.err().write(context.err().display().paragraph(ungiven, 0, report::Style::kWarning));
    } else {
        const Blob& output = experiment.evidence.printed();
        context.out().relay(output);
        report::Terminal& err = context.err();
        err.write((output.empty() ? "" : "\n") + render_experiment(err.display(), run, ungiven));
    }
    return exit_status_of(experiment.result.verdict);
}

int report_lab_run(Context& context, const term::RunOutcome& run, const std::string& problem) {
    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json(report::lab_run_json(run, problem, context.options().locale));
    } else {
        out.write(report::render_lab_run(out.display(), run));
    }
    return exit_status_of(report::verdict_of_run(run));
}

void point_to_trace(Context& context, const Arguments& arguments, const Problem& problem,
                    Verdict verdict, bool reads_stdin) {
    if (!context.options().json && exit_status_of(verdict) == kExitFailure &&
        verdict != Verdict::kCE) {
        report::Terminal& err = context.err();
        err.write(pointer_to_trace(err.display(), problem, arguments, reads_stdin));
    }
}

int run_lab(Context& context, const Arguments& arguments, Problem problem) {
    if (gives_input(arguments)) {
        throw UserError(say("unit.no_input", problem.id));
    }
    worker::RunRequest request{load_submission(context, problem, arguments.get("FILE"))};
    Revision revision(context.engine(), std::move(problem));
    if (const std::optional<std::string> name = arguments.find("--test")) {
        request.sample = author::visible_unit_test_named(revision.problem(), *name, false);
    }
    std::optional<report::Progress> progress;
    if (context.err().is_interactive()) {
        progress.emplace(context.err()).begin(say("run.running", arguments.get("FILE")));
    }
    const term::RunView run = term::view_for({term::Audience::kLocalStudent, &revision.problem()},
                                             worker::carry_out(revision, request, {}));
    progress.reset();
    const int status = report_lab_run(context, run, revision.problem().id);
    point_to_trace(context, arguments, revision.problem(), report::verdict_of_run(run), false);
    return status;
}

int run_remotely(Context& context, const Arguments& arguments) {
    const std::optional<engine::TestCase> run =
        arguments.has("--test") || (!gives_input(arguments) && is_lab_on_server(arguments))
            ? std::nullopt
            : std::optional(given_run(context, arguments, arguments.find("--input"), nullptr));
    const term::RunOutcome outcome = run_on_server(context, arguments, run);
    if (outcome.trials.empty()) {
        throw JudgeError(outcome.fault);
    }
    if (outcome.is_of_lab()) {
        return report_lab_run(context, outcome, arguments.get("PROBLEM"));
    }
    const engine::Experiment& experiment = outcome.trials.front().experiment;
    return report_experiment(
        context, outcome, arguments.get("PROBLEM"),
        run ? note_on_ungiven_files(*run, nullptr, experiment.evidence) : Text());
}

int run_on_input(Context& context, const Arguments& arguments) {
    if (arguments.has("--test") && gives_input(arguments)) {
        throw UserError(say("record.test_alone"));
    }
    if (arguments.has("--server")) {
        return run_remotely(context, arguments);
    }
    if (arguments.has("--token")) {
        throw UserError(say("remote.token_alone"));
    }
    Problem problem = context.load_problem(arguments.get("PROBLEM"));
    if (!problem.harness->takes_input) {
        return run_lab(context, arguments, std::move(problem));
    }
    const Submission submission = load_submission(context, problem, arguments.get("FILE"));
    const Source source = problem::source_for(problem, submission, context.engine().languages);
    Revision revision(context.engine(), std::move(problem));
    const engine::Trial trial = choose_input(context, arguments, revision);
    std::optional<report::Progress> progress;
    if (context.err().is_interactive()) {
        progress.emplace(context.err()).begin(say("run.running", source.name));
    }
    const term::RunView run = term::view_for({term::Audience::kLocalStudent, &revision.problem()},
                                             worker::run_once(revision, source, trial));
    progress.reset();
    const engine::Experiment& experiment = run->trials.front().experiment;
    const Text ungiven = trial.has_answer ? Text()
                                          : note_on_ungiven_files(trial.test, &revision.problem(),
                                                                  experiment.evidence);
    const int status = report_experiment(context, run, revision.problem().id, ungiven);
    point_to_trace(context, arguments, revision.problem(), experiment.result.verdict,
                   !trial.has_answer && !gives_input(arguments));
    warm_up_for_next_time(context, source);
    return status;
}

}  // namespace

bool gives_input(const Arguments& arguments) {
    return arguments.has("--input") || describes_command(arguments);
}

engine::Trial choose_input(Context& context, const Arguments& arguments, Revision& revision) {
    const Problem& problem = revision.problem();
    const std::optional<std::string> file = arguments.find("--input");
    if (const std::optional<std::string> name = arguments.find("--test")) {
        const auto index = &author::test_named(problem, *name) - problem.tests.data();
        return {.test = revision.tests().load(static_cast<size_t>(index)), .has_answer = true};
    }
    if (!file && !describes_command(arguments) && ::isatty(STDIN_FILENO) == 1) {
        for (size_t i = 0; i < problem.tests.size(); ++i) {
            if (const problem::Test& test = problem.tests[i];
                problem.groups[test.group].name == problem::kSampleGroup) {
                context.err().print(test.is_command()
                                        ? say("record.run_sample", test.name,
                                              report::sample_command(problem, test.args))
                                        : say("run.sample", test.name),
                                    report::Style::kDim);
                return {.test = revision.tests().load(i), .has_answer = true};
            }
        }
    }
    engine::TestCase run = given_run(context, arguments, file, &problem);
    author::refuse_program_name(fs::path(arguments.get("FILE")).stem(), run, problem.files);
    for (const Text& note : add_sample_files(run, problem)) {
        context.err().print(note, report::Style::kWarning);
    }
    return engine::own_trial(revision, std::move(run), file && *file != "-" ? *file : "stdin");
}

int report_failed_build(Context& context, Revision& revision, const Submission& submission,
                        const Source& source) {
    const Problem& problem = revision.problem();
    const bool is_lab = !problem.harness->takes_input;
    const term::RunView run = term::view_for({term::Audience::kLocalStudent, &problem},
                                             is_lab ? worker::carry_out(revision, {submission}, {})
                                                    : worker::run_once(revision, source, {}));
    return is_lab ? report_lab_run(context, run, problem.id)
                  : report_experiment(context, run, problem.id, {});
}

CommandSpec run_command() {
    return {.name = "run",
            .help = say("help.run"),
            .positionals = {{"PROBLEM", say("help.problem")},
                            {"FILE", say("help.file")},
                            program_arguments()},
            .options = {{"--input", "FILE", say("help.run.input")},
                        {"--test", "NAME", say("record.help.test")},
                        file_option(),
                        {"--server", "URL", say("help.run.server")},
                        {"--token", "TOKEN", say("help.submit.token")}},
            .run = run_on_input};
}

}  // namespace judge::cli
