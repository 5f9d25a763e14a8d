#include "cli/commands/commands.hpp"

#include "cli/commands/test.hpp"

namespace judge::cli {

namespace {

std::vector<CommandSpec> all_commands() {
    std::vector<CommandSpec> commands{autograde_command(), manual_command(), complete_command()};
    const auto add = [&](const char* heading, std::initializer_list<CommandSpec (*)()> makers) {
        for (const auto make : makers) {
            commands.emplace_back(make()).heading = heading;
        }
    };
    add("help.for_students", {list_command, show_command, start_command, run_command,
                              submit_command, explain_command, trace_command});
    add("help.for_instructors",
        {init_command, problem_command, import_command, test_command, all_command, audit_command,
         grade_command, similar_command, export_command});
    add("help.for_servers", {serve_command, worker_command, backup_command, restore_command});
    add("help.for_everyone", {doctor_command, cache_command});
    return commands;
}

}  // namespace

CommandSpec program_spec() {
    return {
        .name = "judge",
        .help = say("help.program"),
        .options = {{"--root", "DIR", say("help.root")},
                    {"--jobs", "N", say("help.jobs")},
                    {"--lang", "LANG", say("help.lang"), {"en", "zh"}},
                    {"--encoding", "NAME", say("help.encoding")},
                    {"--isolation", "LEVEL", say("help.isolation"), {"full", "reduced", "none"}}},
        .flags = {{"--json", say("help.json")},
                  {"--help", say("help.help")},
                  {"--version", say("help.version")}},
        .subcommands = all_commands()};
}

}  // namespace judge::cli
