#include <fmt/chrono.h>

#include "base/interrupt.hpp"
#include "cli/command_line.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/remote_submit.hpp"
#include "cli/commands/trace.hpp"
#include "cli/commands/watch.hpp"
#include "cli/context.hpp"
#include "cli/exit_status.hpp"
#include "cli/handed_in.hpp"
#include "cli/warm_up.hpp"
#include "explain/explain.hpp"
#include "explain/hints/compile_hints.hpp"
#include "problem/driven.hpp"
#include "report/json_report.hpp"
#include "report/terminal/explanation_view.hpp"
#include "report/terminal/picture_view.hpp"
#include "report/terminal/progress.hpp"
#include "report/terminal/result_view.hpp"

namespace judge::cli {
namespace {

// The first time, the visualizer has to be built, which takes a few seconds.
explain::Picture draw_with_progress(report::Terminal& terminal, Revision& revision,
                                    const Result& result) {
    report::Progress progress(terminal);
    if (terminal.is_interactive()) {
        progress.begin(say("submit.drawing"));
    }
    return explain::picture_of_failure(revision, result).value_or(explain::Picture());
}

std::string render_submission(Context& context, Revision& revision, const Source& source,
                              const Result& result, const Arguments& arguments) {
    const report::Display& display = context.out().display();
    const bool takes_others = revision.problem().takes_other_answers();
    if (exit_status_of(result.verdict) != kExitFailure ||
        revision.problem().feedback == problem::Feedback::kVerdict) {
        return report::render_result(display, result, takes_others);
    }
    const bool compiled = result.verdict != Verdict::kCE;
    const std::string advice =
        compiled
            ? report::render_picture(display, draw_with_progress(context.err(), revision, result),
                                     2)
            : report::render_hints(display, explain::compile_hints(source, result.diagnostics));
    const auto next_step = [&](const char* purpose, std::string_view command) {
        return report::render_command(
            display, say(purpose),
            command_line(command, arguments.get("PROBLEM"), arguments.get("FILE"), arguments));
    };
    const std::string trace =
        compiled ? pointer_to_trace(display, revision.problem(), arguments) : "";
    if (revision.problem().harness->takes_input) {
        return report::render_result(
            display, result, takes_others,
            {advice,
             next_step(compiled ? "submit.explain" : "submit.explain_later", "explain") + trace});
    }
    const bool finds_lines = compiled && revision.problem().feedback == problem::Feedback::kLine;
    return report::render_result(
        display, result, takes_others,
        {advice,
         (result.first_visible_failure() ? next_step("lab_run.see_each", "run") + trace : "") +
             (finds_lines ? next_step("lab_line.next_step", "explain") : "")});
}

Verdict judge_and_show(Context& context, const Arguments& arguments, Problem problem,
                       const std::stop_token& stop = {}) {
    const Submission submission = load_submission(context, problem, arguments.get("FILE"));
    const Source source = problem::source_for(problem, submission, context.engine().languages);
    Revision revision(context.engine(), std::move(problem));
    const Result result = report::grade_with_progress(
        context.err(), revision, source, {.jobs = context.options().jobs, .stop = stop});
    if (stop.stop_requested()) {
        throw Interrupted();
    }
    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json(report::result_json(result, context.options().locale),
                       /*on_one_line=*/arguments.has("--watch"));
    } else {
        out.write(render_submission(context, revision, source, result, arguments));
    }
    if (result.verdict != Verdict::kJE) {
        warm_up_for_next_time(context, source);
    }
    return result.verdict;
}

// Whatever goes wrong may be mended by the next save, so it only ends the round.
void play_round(Context& context, const Arguments& arguments, const std::stop_token& stop) {
    const std::string name = fs::path(arguments.get("FILE")).filename().string();
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    ::localtime_r(&now, &local);
    const std::string time = fmt::format("{:%T}", local);
    context.err().print("\n──── " + time + " ────", report::Style::kDim);
    try {
        judge_and_show(context, arguments, context.load_problem(arguments.get("PROBLEM")), stop);
    } catch (const std::exception& error) {
        throw_if_interrupted();
        const Text message = text_of(error);
        context.err().print("judge: " + message);
        if (context.options().json) {
            context.out().print_json(report::error_json(message, context.options().locale),
                                     /*on_one_line=*/true);
        }
    }
    context.err().print("\n" + say("watch.waiting", name), report::Style::kDim);
}

int submit_solution(Context& context, const Arguments& arguments) {
    if (arguments.has("--server")) {
        return submit_to_server(context, arguments);
    }
    if (arguments.has("--token")) {
        throw UserError(say("remote.token_alone"));
    }
    Problem problem = context.load_problem(arguments.get("PROBLEM"));
    const fs::path file = arguments.get("FILE");
    if (arguments.has("--watch")) {
        context.keep_folder_secret(file);
        const Engine& engine = context.engine();  // no save can mend a sandbox that does not work
        watch(file, engine.languages, problem,
              [&](const std::stop_token& stop) { play_round(context, arguments, stop); });
    }
    return exit_status_of(judge_and_show(context, arguments, std::move(problem)));
}

}  // namespace

CommandSpec submit_command() {
    return {.name = "submit",
            .help = say("help.submit"),
            .positionals = {{"PROBLEM", say("help.problem")}, {"FILE", say("help.file")}},
            .options = {{"--server", "URL", say("help.submit.server")},
                        {"--token", "TOKEN", say("help.submit.token")}},
            .flags = {{"--watch", say("help.submit.watch")}},
            .run = submit_solution};
}

}  // namespace judge::cli
