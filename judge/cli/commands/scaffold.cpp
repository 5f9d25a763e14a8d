#include "exchange/scaffold/scaffold.hpp"
#include "base/shell.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "cli/given_run.hpp"
#include "report/json_report.hpp"

namespace judge::cli {
namespace {

// Not wrapped, so that it can be copied.
void suggest_command(report::Terminal& out, const Text& purpose, const std::string& command) {
    out.write("\n" + out.display().paragraph(purpose) +
              out.display().words("  " + command, report::Style::kAccent) + "\n");
}

int make_new_course(Context& context, const Arguments& arguments) {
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
        for (const char* name : {"--library", "--file", "--prompts"}) {
            if (arguments.has(name)) {
                throw UserError(say("own_problem.needs_reference", name));
            }
        }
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
            .run = make_new_course};
}

CommandSpec problem_command() {
    return {.name = "problem",
            .help = say("help.problem_command"),
            .subcommands = {{.name = "new",
                             .help = say("help.problem_new"),
                             .positionals = {{"ID", say("help.problem_new.id")}},
                             .options = {{"--kind",
                                          "KIND",
                                          say("help.problem_new.kind"),
                                          {"io", "command", "function", "gtest", "catch2",
                                           "doctest", "pytest", "junit"}},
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
