#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "engine/judge.hpp"
#include "exchange/export/gradescope_results.hpp"
#include "explain/explain.hpp"
#include "intake/intake.hpp"
#include "problem/driven.hpp"
#include "report/terminal/explanation_view.hpp"
#include "report/terminal/result_view.hpp"

namespace judge::cli {
namespace {

// A fault here costs the explanation, and never the mark.
Explanation explain_upload(Revision& revision, const Source& source, const Result& result,
                           unsigned jobs) try {
    if (!exchange::may_explain_on_gradescope(result)) {
        return {};
    }
    explain::Inputs inputs(revision);
    return explain::explain(inputs, source, result, explain::Reader::kStudent, {.jobs = jobs},
                            {.depth = revision.problem().feedback});
} catch (const std::exception&) {
    return {.note = say("class.no_explanation")};
}

Json judge_upload(Context& context, const Arguments& arguments) {
    const Locale locale = context.options().locale;
    Problem problem = context.load_problem(arguments.get("PROBLEM"));
    const fs::path folder = arguments.get("DIR");
    context.keep_secret(folder);
    Engine& engine = context.engine();
    if (!fs::is_directory(folder)) {
        throw JudgeError(say("gradescope.no_folder", folder.string()));
    }
    // No link is followed: the judge reads as root, and a compile error would quote its target.
    const intake::IntakeOptions options =
        problem::intake_options(problem, {.encoding = context.encoding()});
    Submission submission;
    Source source;
    try {
        const intake::FoundFiles files =
            intake::list_work(folder, engine.languages, options.listing);
        submission = intake::take_in(files, engine.languages, options).submission;
        source = problem::source_for(problem, submission, engine.languages);
    } catch (const UserError& error) {
        return exchange::refused_results(error.text(), locale);
    }
    const bool takes_others = problem.takes_other_answers();
    Revision revision(engine, std::move(problem));
    const Result result =
        engine::judge_solution(revision, source, {.jobs = context.options().jobs});
    report::Terminal& staff = context.err();
    staff.write(report::render_result(staff.display(), result, takes_others));
    const Explanation explanation =
        explain_upload(revision, source, result, context.options().jobs);
    const std::vector<intake::ShownFile> shown = intake::shown_files(submission);
    staff.write(report::render_causes(staff.display(), result, explanation, shown));
    return exchange::graded_results(revision.problem(), {result, explanation}, shown, locale);
}

int print_gradescope_results(Context& context, const Arguments& arguments) {
    Json results;
    try {
        results = judge_upload(context, arguments);
    } catch (const std::exception& error) {
        context.err().print("judge: " + text_of(error));
        results = exchange::ungraded_results(text_of(error), context.options().locale);
    }
    context.out().print_json(results);
    return kExitSuccess;
}

}  // namespace

CommandSpec autograde_command() {
    return {.name = "autograde",
            .help = say("help.autograde"),
            .positionals = {{"PROBLEM", say("help.problem")}, {"DIR", say("help.autograde.dir")}},
            .run = print_gradescope_results,
            .internal = true};
}

}  // namespace judge::cli
