#include "exchange/scaffold/scaffold.hpp"

#include <fmt/ranges.h>

#include "base/shell.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "cli/given_run.hpp"
#include "exchange/scaffold/course_copy.hpp"
#include "report/json_report.hpp"
#include "report/terminal/explanation_view.hpp"
#include "term/calendar.hpp"

namespace judge::cli {
namespace {

void suggest_command(report::Terminal& out, const Text& purpose, const std::string& command) {
    out.write("\n" + report::render_command(out.display(), purpose, command));
}

int copy_course(Context& context, const Arguments& arguments) {
    const std::string& folder = arguments.get("DIR");
    const Course course(arguments.get("--from"));
    if (folder.empty()) {
        throw UserError(say("scaffold.no_folder"));
    }
    const size_t days = parse_count("--shift-days", arguments.find("--shift-days").value_or("0"), 0,
                                    term::kMostShiftDays);
    const exchange::CourseCopy copy(course, static_cast<int>(days));
    const std::vector<std::string> files = copy.write_to(folder);
    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json({{"schema", report::kReportSchema},
                        {"root", folder},
                        {"files", files},
                        {"left_out", copy.left_out()}});
        return kExitSuccess;
    }
    out.print(say("copy.made", folder, course.problem_ids().size(), days), report::Style::kGood);
    if (!copy.left_out().empty()) {
        out.print(say("copy.left_out", fmt::to_string(fmt::join(copy.left_out(), ", "))));
    }
    suggest_command(out, say("copy.next"), "cd " + path_word(folder) + " && judge all");
    return kExitSuccess;
}

int make_new_course(Context& context, const Arguments& arguments) {
    if (arguments.has("--from")) {
        return copy_course(context, arguments);
    }
    if (arguments.has("--shift-days")) {
        throw UserError(say("copy.needs_from"));
    }
    const std::string& folder = arguments.get("DIR");
    const std::vector<std::string> files = exchange::create_course(folder);
    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json({{"schema", report::kReportSchema}, {"root", folder}, {"files", files}});
        return kExitSuccess;
    }
    out.print(say("init.created", folder, Course(folder).problem_ids().size()),
              report::Style::kGood);
    out.print(say("init.ci"));
    suggest_command(out, say("init.next"), "cd " + path_word(folder) + " && judge list");
    return kExitSuccess;
}

std::vector<std::string> create_as_asked(const Course& course, const Arguments& arguments) {
    const std::string& id = arguments.get("ID");
    const std::string kind = arguments.find("--kind").value_or("io");
    if (!arguments.has("--reference")) {
        refuse_options(arguments, {"--library", "--file", "--prompts"},
                       "own_problem.needs_reference");
        return exchange::create_problem(course, id, kind);
    }
    if (kind != "io" && kind != "command") {
        throw UserError(say("own_problem.kind", kind));
    }
    return exchange::create_problem(
        course, id,
        exchange::OwnProblem{.reference = arguments.get("--reference"),
                             .library = arguments.all("--library"),
                             .files = given_files(arguments, {}, nullptr),
                             .has_prompts = arguments.has("--prompts")});
}

int make_new_problem(Context& context, const Arguments& arguments) {
    const std::string& id = arguments.get("ID");
    const std::vector<std::string> files = create_as_asked(context.course(), arguments);
    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json({{"schema", report::kReportSchema}, {"problem", id}, {"files", files}});
        return kExitSuccess;
    }
    out.print(say("problem_new.created", id, context.course().root().string()),
              report::Style::kGood);
    for (const std::string& file : files) {
        out.print("  " + file);
    }
    const std::optional<fs::path>& root = context.options().root;
    const bool has_tests = !arguments.has("--reference");
    suggest_command(out, say(has_tests ? "problem_new.next" : "own_problem.next"),
                    (has_tests ? "judge all " : "judge test add ") + id +
                        (root ? " --root " + path_word(root->string()) : "") +
                        (has_tests ? "" : " --group sample INPUT -- ARGS"));
    return kExitSuccess;
}

}  // namespace

CommandSpec init_command() {
    return {.name = "init",
            .help = say("help.init"),
            .positionals = {{"DIR", say("help.init.dir")}},
            .options = {{"--from", "COURSE", say("copy.help.from")},
                        {"--shift-days", "N", say("copy.help.days")}},
            .run = make_new_course};
}

CommandSpec problem_command() {
    return {
        .name = "problem",
        .help = say("help.problem_command"),
        .subcommands = {
            {.name = "new",
             .help = say("help.problem_new"),
             .positionals = {{"ID", say("help.problem_new.id")}},
             .options = {{"--kind",
                          "KIND",
                          say("help.problem_new.kind"),
                          {std::begin(exchange::kExampleKinds), std::end(exchange::kExampleKinds)}},
                         {"--reference", "FILE", say("own_problem.help.reference")},
                         {.name = "--library",
                          .value = "PATH",
                          .help = say("own_problem.help.library"),
                          .repeats = true},
                         {.name = "--file",
                          .value = "FILE",
                          .help = say("own_problem.help.file"),
                          .repeats = true}},
             .flags = {{"--prompts", say("own_problem.help.prompts")}},
             .run = make_new_problem},
            problem_infer_command(),
            problem_rename_command()}};
}

}  // namespace judge::cli
