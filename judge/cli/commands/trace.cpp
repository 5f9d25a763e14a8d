#include "cli/commands/trace.hpp"

#include "author/test_names.hpp"
#include "base/shell_line.hpp"
#include "cli/command_line.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/run.hpp"
#include "cli/context.hpp"
#include "cli/given_run.hpp"
#include "cli/handed_in.hpp"
#include "cli/saved_page.hpp"
#include "cli/warm_up.hpp"
#include "engine/lab/unmarked_runs.hpp"
#include "explain/explain.hpp"
#include "problem/driven.hpp"
#include "report/html/trace_html.hpp"
#include "report/terminal/progress.hpp"
#include "report/terminal/trace_view.hpp"
#include "report/trace_json.hpp"
#include "worker/tracing.hpp"

namespace judge::cli {
namespace {

std::optional<report::StepRange> chosen_steps(const Arguments& arguments) {
    const std::optional<std::string> typed = arguments.find("--steps");
    if (!typed || *typed == "all") {
        return typed ? std::optional(report::StepRange()) : std::nullopt;
    }
    try {
        const size_t dash = typed->find('-');
        const size_t first = parse_count("--steps", typed->substr(0, dash), 1, SIZE_MAX);
        const std::string last = typed->substr(dash + 1);
        return report::StepRange{
            first, last.empty() ? SIZE_MAX : parse_count("--steps", last, first, SIZE_MAX)};
    } catch (const UserError&) {
        throw UserError(say("step.bad_range", *typed));
    }
}

// The one that `explain` shows, so that the steps which its hints name are these.
explain::SearchResult example_to_trace(Context& context, Revision& revision, const Source& source) {
    const unsigned jobs = context.options().jobs;
    const Result result =
        report::grade_with_progress(context.err(), revision, source, {.jobs = jobs});
    if (result.verdict == Verdict::kJE) {
        throw JudgeError(result.message);
    }
    report::Progress progress(context.err());
    explain::Inputs inputs(revision);
    return explain::find_example_only(
        inputs, source, result, explain::Reader::kOwner,
        {.jobs = jobs, .on_progress = [&](const Text& activity) { progress.update(activity); }});
}

term::TracedRun trace_chosen_input(Context& context, const Arguments& arguments, Revision& revision,
                                   const Source& source, worker::TracedSolution& solution) {
    using enum term::TracedRun::Origin;
    const Problem& problem = revision.problem();
    report::Progress progress(context.err());
    const auto begin = [&] {
        if (context.err().is_interactive()) {
            progress.begin(say("step.tracing", source.name));
        }
    };
    const auto from = [](term::TracedRun run, term::TracedRun::Origin origin, std::string test) {
        run.origin = origin;
        run.test = std::move(test);
        return run;
    };
    if (const auto name = arguments.find("--test"); name || gives_input(arguments)) {
        const engine::Trial trial = choose_input(context, arguments, revision);
        begin();
        return from(solution.on(trial, {}), name ? kTest : kOwnInput,
                    name ? author::test_named(problem, *name).name : "");
    }
    const explain::SearchResult found = example_to_trace(context, revision, source);
    const std::optional<explain::Counterexample>& example = found.counterexample;
    if (example && found.test.input.size() <= explain::kMaxTracedInput) {
        begin();
        return from(solution.on(*example, found.test, {}), kCounterexample, example->from_test);
    }
    const std::optional<size_t> sample = worker::first_sample(problem);
    if (!sample) {
        throw UserError(say("step.needs_input", problem.id));
    }
    if (example) {
        context.err().print(say("step.long_example"), report::Style::kWarning);
    }
    begin();
    return from(solution.on({.test = revision.tests().load(*sample), .has_answer = true}, {}),
                kTest, problem.tests[*sample].name);
}

int trace_solution(Context& context, const Arguments& arguments) {
    if (arguments.has("--test") && gives_input(arguments)) {
        throw UserError(say("record.test_alone"));
    }
    const std::optional<report::StepRange> range = chosen_steps(arguments);
    Problem loaded = context.load_problem(arguments.get("PROBLEM"));
    const bool is_lab = !loaded.harness->takes_input;
    term::Viewer viewer{
        arguments.has("--staff") ? term::Audience::kStaff : term::Audience::kLocalStudent, &loaded};
    worker::require_traceable(loaded);
    if (!viewer.may_trace()) {
        throw UserError(say("step.turned_off"));
    }
    if (is_lab && gives_input(arguments)) {
        throw UserError(say("unit.no_input", loaded.id));
    }
    const Submission submission = load_submission(context, loaded, arguments.get("FILE"));
    const Source source = problem::source_for(loaded, submission, context.engine().languages);
    const std::optional<std::string> page = arguments.find("--html");
    if (page) {
        check_page_path(*page, arguments.get("FILE"));
    }
    Revision revision(context.engine(), std::move(loaded));
    const Problem& problem = revision.problem();
    viewer.problem = &problem;

    const GlobalOptions& options = context.options();
    std::optional<worker::TracedSolution> solution;
    if (!is_lab) {
        solution.emplace(revision, source, options.jobs);
    }
    if (!(is_lab ? engine::build_with_visible_tests(revision, source) : revision.build(source))
             .program) {
        return report_failed_build(context, revision, submission, source);
    }
    const std::optional<std::string> test = arguments.find("--test");
    const term::TraceView view = term::view_for(
        viewer, solution
                    ? trace_chosen_input(context, arguments, revision, source, *solution)
                    : worker::trace_unit_test(
                          revision, source,
                          test ? author::visible_unit_test_named(problem, *test, false) : "", {}));

    const Text title = problem.id + " · " + source.name;
    report::Terminal& out = context.out();
    if (!options.json) {
        out.write(report::render_trace(out.display(), view, title, range));
    }
    if (page) {
        save_page(context, *page, report::trace_page(view, title, options.locale));
    }
    if (options.json) {  // last, so that an error with the page is the only object printed
        out.print_json(report::trace_json(view, problem.id, options.locale), /*on_one_line=*/true);
    }
    solution.reset();
    warm_up_for_next_time(context, source);
    return kExitSuccess;
}

}  // namespace

std::string pointer_to_trace(const report::Display& display, const Problem& problem,
                             const Arguments& arguments, bool reads_stdin) {
    if (!worker::can_be_traced(problem) ||
        !term::Viewer{term::Audience::kLocalStudent, &problem}.may_trace()) {
        return "";
    }
    std::string line =
        command_line("trace", arguments.get("PROBLEM"), arguments.get("FILE"), arguments);
    for (const std::string option : {"--test", "--input", "--file"}) {
        for (const std::string& value : arguments.all(option)) {
            line += " " + option + " " + (value == "-" ? value : path_word(value));
        }
    }
    line += reads_stdin ? " --input -" : "";
    line += arguments.has("--") ? " -- " + shell_line(arguments.all("ARGS")) : "";
    return display.words(say("step.pointer")) + display.words(line, report::Style::kAccent) + "\n";
}

CommandSpec trace_command() {
    return {.name = "trace",
            .help = say("step.help"),
            .positionals = {{"PROBLEM", say("help.problem")},
                            {"FILE", say("help.file")},
                            program_arguments()},
            .options = {{"--input", "FILE", say("step.help.input")},
                        {"--test", "NAME", say("record.help.test")},
                        file_option(),
                        {"--steps", "RANGE", say("step.help.steps")},
                        {"--html", "FILE", say("step.help.html")}},
            .flags = {{"--staff", say("step.help.staff")}},
            .run = trace_solution};
}

}  // namespace judge::cli
