#include "author/locked_problem.hpp"
#include "base/shell.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "cli/data_folder.hpp"
#include "exchange/scaffold/scaffold.hpp"
#include "problem/course/renaming.hpp"
#include "report/json_report.hpp"
#include "term/calendar.hpp"

namespace judge::cli {
namespace {

void require_renamable(const Course& course, const std::string& from, const std::string& to) {
    if (course.package_of(from)) {
        throw UserError(say("rename.package", from));
    }
    if (!course.has(from)) {
        course.load(from);  // names the nearest id
    }
    if (course.has(to)) {
        throw UserError(say("rename.taken", to));
    }
    exchange::require_free_id(course, to);
}

bool is_last_recorded(const Course& course, const std::string& from, const std::string& to) {
    const term::Calendar calendar = term::read_calendar(course);
    return !calendar.renames.empty() && calendar.renames.back().from == from &&
           calendar.renames.back().to == to && calendar.of_problem(from) == nullptr;
}

problem::Mentions rename_whole(const Course& course, const std::string& from,
                               const std::string& to) try {
    const UniqueFd one_at_a_time = author::lock_folder(course.root() / "problems");
    const auto unfinished = problem::unfinished_rename(course.root());
    UniqueFd no_new_tests;
    if (!unfinished) {
        require_renamable(course, from, to);
        no_new_tests = author::lock_folder(course.root() / "problems" / from);
    } else if (*unfinished != std::pair(from, to)) {
        throw UserError(
            say("rename.unfinished", shell_word(unfinished->first), unfinished->second));
    }
    return problem::rename_problem_files(course.root(), from, to, [&] {
        if (!unfinished || !is_last_recorded(course, from, to)) {
            term::record_rename(course, from, to);
        }
    });
} catch (const fs::filesystem_error& error) {
    throw UserError(say("rename.failed", error.path1().string(), error.code().message()));
}

int rename_problem(Context& context, const Arguments& arguments) {
    const std::string& from = arguments.get("PROBLEM");
    const std::string& to = arguments.get("NEW");
    refuse_lost_course_file(context.course());
    const problem::Mentions mentions = rename_whole(context.course(), from, to);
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
