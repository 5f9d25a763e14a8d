#include "cli/commands/commands.hpp"

#include "cli/commands/test.hpp"

namespace judge::cli {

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
        .subcommands = {
            list_command(),     show_command(),    start_command(),     run_command(),
            submit_command(),   explain_command(), trace_command(),     test_command(),
            audit_command(),    all_command(),     grade_command(),     similar_command(),
            serve_command(),    worker_command(),  backup_command(),    restore_command(),
            init_command(),     problem_command(), import_command(),    export_command(),
            doctor_command(),   cache_command(),   autograde_command(), manual_command(),
            complete_command(),
        }};
}

}  // namespace judge::cli
