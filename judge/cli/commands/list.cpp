#include "base/shell.hpp"
#include "base/strings.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "problem/course/renaming.hpp"
#include "report/json_report.hpp"
#include "report/statement.hpp"
#include "report/terminal/table.hpp"

namespace judge::cli {
namespace {

Json listed_json(const Problem& problem, Locale locale) {
    Json json = report::limits_json(problem.limits);
    json.update({{"id", problem.id},
                 {"title", problem.title.in(locale)},
                 {"draft", problem.is_draft},
                 {"tests", problem.tests.size()},
                 {"max_score", report::number_json(problem.max_score())}});
    return json;
}

int list_problems(Context& context, const Arguments& /*arguments*/) {
    const Locale locale = context.options().locale;
    const std::vector<std::string> ids = context.course().problem_ids();
    report::Table table({{say("column.problem")},
                         {say("column.title")},
                         {say("column.tests"), report::Align::kRight},
                         {say("column.time"), report::Align::kRight, /*optional=*/true},
                         {say("column.memory"), report::Align::kRight, /*optional=*/true}});
    Json listed = Json::array();
    int status = kExitSuccess;
    for (const std::string& id : ids) {
        try {
            // Counting a lab's tests takes a build, which a glance at the course is not worth.
            const Problem problem =
                context.options().json ? context.load_listed_problem(id) : context.load_problem(id);
            listed.push_back(listed_json(problem, locale));
            table.add(
                {{id, report::Style::kAccent},
                 {problem.is_draft ? problem.title + say("list.draft") : problem.title},
                 {problem.harness->takes_input ? Text(problem.tests.size()) : say("list.lab")},
                 {report::time_limit_text(problem.limits)},
                 {format_size(problem.limits.memory)}});
        } catch (const std::exception& error) {  // one broken problem must not hide the others
            listed.push_back({{"id", id}, {"error", text_of(error).in(locale)}});
            table.add({{id, report::Style::kBad}, {say("list.broken"), report::Style::kBad}});
            context.err().print("judge: " + text_of(error));
            status = kExitJudgeError;
        }
    }
    if (const auto rename = problem::unfinished_rename(context.course().root())) {
        context.err().print("judge: " +
                            say("rename.unfinished", shell_word(rename->first), rename->second));
        status = kExitJudgeError;
    }

    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json({{"schema", report::kReportSchema}, {"problems", listed}});
    } else if (ids.empty()) {
        out.print(say("list.empty", context.course().root().string()));
    } else {
        out.write(table.render(out.display()));
        if (out.is_interactive()) {
            out.print("\n" + say("list.next", ids.front()));
        }
    }
    return status;
}

}  // namespace

CommandSpec list_command() {
    return {.name = "list", .help = say("help.list"), .run = list_problems};
}

}  // namespace judge::cli
