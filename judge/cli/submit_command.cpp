#include "cli/commands.hpp"
#include "cli/context.hpp"
#include "cli/exit_status.hpp"
#include "cli/warm_up.hpp"
#include "report/json_report.hpp"
#include "report/progress.hpp"
#include "report/result_view.hpp"

namespace judge {
namespace {

Result grade_with_progress(Context& context, Jury& jury, const Source& source) {
    Progress progress(context.err());
    return grade(jury, source,
                 {.jobs = context.options().jobs, .listener = progress.listener(source.name)});
}

int submit_solution(Context& context, const Arguments& arguments) {
    Problem problem = context.load_problem(arguments.get("PROBLEM"));
    const Source source = context.load_submission(arguments.get("FILE"));
    Jury jury(context.engine(), std::move(problem));
    const Result result = grade_with_progress(context, jury, source);

    Terminal& out = context.out();
    if (context.options().json) {
        out.print_json(result_json(result, context.options().locale));
    } else {
        out.write(render_result(out.display(), result, jury.problem().checker.has_value()));
    }
    if (result.verdict != Verdict::kJE) {
        warm_up_for_next_time(context, source);
    }
    return exit_status_of(result.verdict);
}

}  // namespace

CommandSpec submit_command() {
    return {.name = "submit",
            .help = say("help.submit"),
            .positionals = {{"PROBLEM", say("help.problem")}, {"FILE", say("help.file")}},
            .run = submit_solution};
}

}  // namespace judge
