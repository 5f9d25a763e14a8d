#include "explain/explain.hpp"
#include "cli/command_line.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/trace.hpp"
#include "cli/context.hpp"
#include "cli/exit_status.hpp"
#include "cli/handed_in.hpp"
#include "cli/saved_page.hpp"
#include "cli/warm_up.hpp"
#include "problem/driven.hpp"
#include "report/html/html.hpp"
#include "report/html/result_html.hpp"
#include "report/json_report.hpp"
#include "report/terminal/explanation_view.hpp"
#include "report/terminal/progress.hpp"
#include "report/terminal/result_view.hpp"
#include "term/view.hpp"

namespace judge::cli {
namespace {

// `on_example` gets the explanation so far, if the search for the line is still to come.
term::ResultView explain_to(term::Audience audience, Context& context, Revision& revision,
                            const Source& source, const Result& result,
                            const std::function<void(const term::ResultView&)>& on_example) {
    const Problem& problem = revision.problem();
    const auto seen = [&](const Explanation& whole) {
        return term::view_for({audience, &problem}, explain::ExplainedResult{result, whole});
    };
    report::Progress progress(context.err());
    explain::Inputs inputs(revision);
    return seen(explain::explain(
        inputs, source, result, explain::Reader::kOwner,
        {.jobs = context.options().jobs,
         .on_progress = [&](const Text& activity) { progress.update(activity); }},
        {.depth = audience == term::Audience::kStaff ? problem::Feedback::kLine : problem.feedback,
         .on_example = [&](const Explanation& so_far) { on_example(seen(so_far)); }}));
}

std::string replay_line(const Arguments& arguments, const Problem& problem,
                        const Explanation& explanation) {
    if (!explanation.counterexample) {
        return "";
    }
    const explain::Counterexample& example = *explanation.counterexample;
    std::string line =
        command_line("run", arguments.get("PROBLEM"), arguments.get("FILE"), arguments);
    const auto test = std::ranges::find(problem.tests, example.from_test, &problem::Test::name);
    if (test != problem.tests.end() && test->is_command() && !example.is_inferred) {
        return line + " --test " + shell_word(test->name);
    }
    // A command that is not a test has a pane for each of its files.
    std::vector<NamedBlob> files;
    for (const engine::Pane& pane : example.evidence.panes) {
        if (pane.role == engine::Pane::Role::kGivenFile) {
            files.push_back({pane.name, pane.text});
        }
    }
    line = with_files(line, files);
    line = line.empty() ? line : with_input(line, example.evidence.input());
    const problem::Args& args = example.evidence.args;
    return line.empty() || args.empty() ? line : shell_command(line + " --", args);
}

int explain_solution(Context& context, const Arguments& arguments) {
    Problem problem = context.load_problem(arguments.get("PROBLEM"));
    const Submission submission = load_submission(context, problem, arguments.get("FILE"));
    const Source source = problem::source_for(problem, submission, context.engine().languages);
    const std::optional<std::string> page = arguments.find("--html");
    if (page) {
        check_page_path(*page, arguments.get("FILE"));
    }
    const GlobalOptions& options = context.options();
    Revision revision(context.engine(), std::move(problem));
    const Result result =
        report::grade_with_progress(context.err(), revision, source, {.jobs = options.jobs});

    report::ResultExtras extras{.files = intake::shown_files(submission),
                                .takes_others = revision.problem().takes_other_answers()};
    report::Terminal& out = context.out();
    std::optional<Explanation> opened;
    const auto open_once = [&](const term::ResultView& so_far) {
        if (!options.json && !opened) {
            opened = so_far->explanation;
            context.err().clear_status();
            out.write(report::render_opening(out.display(), so_far, extras.takes_others));
        }
    };
    const term::Audience audience =
        arguments.has("--staff") ? term::Audience::kStaff : term::Audience::kLocalStudent;
    const term::ResultView view =
        explain_to(audience, context, revision, source, result, open_once);
    open_once(view);

    // JSON holds the whole input, so for it alone no file is saved.
    extras.replay =
        options.json && !page ? "" : replay_line(arguments, revision.problem(), view->explanation);
    if (view->explanation.counterexample ||
        (!revision.problem().harness->takes_input && result.first_visible_failure())) {
        extras.trace_line = pointer_to_trace(out.display(), revision.problem(), arguments);
    }
    if (opened) {
        out.write(report::render_rest(out.display(), view, *opened, extras));
    }
    if (page) {
        const std::string body = report::result_fragment(view, extras, options.locale);
        save_page(context, *page,
                  report::render_page({report::title_of(result), body}, options.locale));
    }
    if (options.json) {  // last, so that an error with the page is the only object printed
        out.print_json(report::explanation_json(view, options.locale));
    }
    if (result.verdict != Verdict::kJE) {
        warm_up_for_next_time(context, source);
    }
    return exit_status_of(result.verdict);
}

}  // namespace

CommandSpec explain_command() {
    return {.name = "explain",
            .help = say("help.explain"),
            .positionals = {{"PROBLEM", say("help.problem")}, {"FILE", say("help.file")}},
            .options = {{"--html", "FILE", say("help.explain.html")}},
            .flags = {{"--staff", say("help.explain.staff")}},
            .run = explain_solution};
}

}  // namespace judge::cli
