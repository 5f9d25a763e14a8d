#include "cli/commands.hpp"
#include "cli/context.hpp"
#include "engine/judge.hpp"
#include "exchange/gradescope_results.hpp"
#include "report/result_view.hpp"

namespace judge {
namespace {

Json judge_upload(Context& context, const Arguments& arguments) {
    const Locale locale = context.options().locale;
    Problem problem = context.load_problem(arguments.get("PROBLEM"));
    const fs::path folder = arguments.get("DIR");
    context.keep_secret(folder);
    Engine& engine = context.engine();
    Source source;
    try {
        source = read_source(find_upload(folder, problem.id, engine.languages), engine.languages);
    } catch (const UserError& error) {
        return refused_results(error.text(), locale);
    }
    const bool by_checker = problem.checker.has_value();
    Revision revision(engine, std::move(problem));
    const Result result = judge_solution(revision, source, {.jobs = context.options().jobs});
    context.err().write(render_result(context.err().display(), result, by_checker));
    return graded_results(result, by_checker, locale);
}

int print_gradescope_results(Context& context, const Arguments& arguments) {
    Json results;
    try {
        results = judge_upload(context, arguments);
    } catch (const std::exception& error) {
        context.err().print("judge: " + text_of(error));
        results = ungraded_results(text_of(error), context.options().locale);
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

}  // namespace judge
