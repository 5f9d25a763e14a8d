#include "base/strings.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/remote_submit.hpp"
#include "cli/context.hpp"
#include "cli/exit_status.hpp"
#include "cli/handed_in.hpp"
#include "cli/warm_up.hpp"
#include "engine/experiment.hpp"
#include "problem/driven.hpp"
#include "report/json_report.hpp"
#include "report/terminal/progress.hpp"
#include "report/terminal/result_view.hpp"
#include "report/wording.hpp"
#include "worker/runs.hpp"

namespace judge::cli {
namespace {

engine::Trial choose_input(Context& context, const Arguments& arguments, Revision& revision) {
    const std::optional<std::string> file = arguments.find("--input");
    if (file && *file != "-") {
        return engine::own_trial(revision, {open_file(*file, problem::kMaxTestFileSize)}, *file);
    }
    if (::isatty(STDIN_FILENO) == 1) {
        const Problem& problem = revision.problem();
        for (size_t i = 0; !file && i < problem.tests.size(); ++i) {
            if (problem.groups[problem.tests[i].group].name == problem::kSampleGroup) {
                context.err().print(say("run.sample", problem.tests[i].name), report::Style::kDim);
                return {.test = revision.tests().load(i), .has_answer = true};
            }
        }
        context.err().print(say("run.type"), report::Style::kDim);
    }
    return engine::own_trial(
        revision, {read_stream(STDIN_FILENO, "stdin", problem::kMaxTestFileSize)}, "stdin");
}

Json experiment_json(const engine::Experiment& experiment, const std::string& problem,
                     sandbox::Isolation isolation, Locale locale) {
    Json json = report::test_json(experiment.result, locale);
    json.erase("name");
    json.erase("reused");
    json.update({{"schema", report::kReportSchema},
                 {"problem", problem},
                 {"isolation", sandbox::name_of(isolation)},
                 {"compile", {{"message", experiment.diagnostics}}},
                 {"note", experiment.unchecked.in(locale)},
                 {"output", experiment.evidence.printed().text()},
                 {"stderr", experiment.evidence.error_output}});
    if (!experiment.has_verdict()) {
        json["verdict"] = nullptr;
    }
    return json;
}

std::string render_experiment(const report::Display& display, const engine::Experiment& experiment,
                              bool takes_others) {
    const engine::TestResult& result = experiment.result;
    std::string ending =
        experiment.has_verdict()
            ? display.words(report::verdict_label(result.verdict), report::style_of(result.verdict))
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
         report::render_panes(display, experiment.evidence, takes_others,
                              [&](const engine::Pane& pane) {
                                  return pane.role == engine::Pane::Role::kWrittenFile ||
                                         (pane.is_expected() && result.verdict == Verdict::kWA);
                              }),
         ending + "\n" + display.paragraph(report::full_message(result), 2) +
             display.paragraph(experiment.unchecked, 2, report::Style::kWarning)});
}

int report_experiment(Context& context, const engine::Experiment& experiment,
                      const std::string& problem, sandbox::Isolation isolation, bool takes_others) {
    if (context.options().json) {
        context.out().print_json(
            experiment_json(experiment, problem, isolation, context.options().locale));
    } else {
        const Blob& output = experiment.evidence.printed();
        context.out().relay(output);
        report::Terminal& err = context.err();
        err.write((output.empty() ? "" : "\n") +
                  render_experiment(err.display(), experiment, takes_others));
    }
    return exit_status_of(experiment.result.verdict);
}

int run_remotely(Context& context, const Arguments& arguments) {
    const std::string file = arguments.find("--input").value_or("-");
    const Blob input = file == "-" ? read_stream(STDIN_FILENO, "stdin", worker::kMaxOwnInput)
                                   : open_file(file, worker::kMaxOwnInput);
    const term::RunOutcome outcome = run_on_server(context, arguments, input.text());
    if (outcome.trials.empty()) {
        throw JudgeError(outcome.fault);
    }
    return report_experiment(context, outcome.trials.front().experiment, arguments.get("PROBLEM"),
                             outcome.isolation, outcome.takes_others);
}

int run_on_input(Context& context, const Arguments& arguments) {
    if (arguments.has("--server")) {
        return run_remotely(context, arguments);
    }
    if (arguments.has("--token")) {
        throw UserError(say("remote.token_alone"));
    }
    Problem problem = context.load_problem(arguments.get("PROBLEM"));
    if (!problem.harness->takes_input) {
        throw UserError(say("unit.no_input", problem.id));
    }
    const Submission submission = load_submission(context, problem, arguments.get("FILE"));
    const Source source = problem::source_for(problem, submission, context.engine().languages);
    Revision revision(context.engine(), std::move(problem));
    const engine::Trial trial = choose_input(context, arguments, revision);
    std::optional<report::Progress> progress;
    if (context.err().is_interactive()) {
        progress.emplace(context.err()).begin(say("run.running", source.name));
    }
    const engine::Experiment experiment = engine::run_experiment(revision, source, trial);
    progress.reset();
    const int status = report_experiment(context, experiment, revision.problem().id,
                                         revision.engine().sandbox.isolation(),
                                         revision.problem().takes_other_answers());
    warm_up_for_next_time(context, source);
    return status;
}

}  // namespace

CommandSpec run_command() {
    return {.name = "run",
            .help = say("help.run"),
            .positionals = {{"PROBLEM", say("help.problem")}, {"FILE", say("help.file")}},
            .options = {{"--input", "FILE", say("help.run.input")},
                        {"--server", "URL", say("help.run.server")},
                        {"--token", "TOKEN", say("help.submit.token")}},
            .run = run_on_input};
}

}  // namespace judge::cli
