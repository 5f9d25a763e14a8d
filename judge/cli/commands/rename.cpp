#include "exchange/scaffold/rename.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "cli/data_folder.hpp"
#include "report/json_report.hpp"

namespace judge::cli {
namespace {

int rename_problem(Context& context, const Arguments& arguments) {
    const std::string& from = arguments.get("PROBLEM");
    const std::string& to = arguments.get("NEW");
    refuse_lost_course_file(context.course());
    const problem::Mentions mentions = exchange::rename_problem(context.course(), from, to);
    std::vector<std::string> changed{std::string(problem::kCourseFile)};
    for (const problem::Mentions::Replacement& one : mentions.replacements) {
        changed.push_back(one.path);
    }
    const std::vector<std::string> in_words(mentions.in_words.begin(), mentions.in_words.end());
    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json({{"schema", report::kReportSchema},
                        {"from", from},
                        {"problem", to},
                        {"files", changed},
                        {"in_words", in_words}});
        return kExitSuccess;
    }
    out.print(say("rename.done", from, to), report::Style::kGood);
    for (const std::string& file : changed) {
        out.print("  " + file);
    }
    if (!in_words.empty()) {
        out.print(say("rename.in_words", from));
    }
    for (const std::string& file : in_words) {
        out.print("  " + file);
    }
    return kExitSuccess;
}

}  // namespace

CommandSpec problem_rename_command() {
    return {.name = "rename",
            .help = say("help.problem_rename"),
            .positionals = {{"PROBLEM", say("help.problem")}, {"NEW", say("help.problem_new.id")}},
            .run = rename_problem};
}

}  // namespace judge::cli
