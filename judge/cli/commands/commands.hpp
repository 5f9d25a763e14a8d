#pragma once

#include "base/json.hpp"
#include "cli/command.hpp"

namespace judge::cli {

CommandSpec list_command();
CommandSpec show_command();
CommandSpec start_command();
CommandSpec submit_command();
CommandSpec explain_command();
CommandSpec trace_command();
CommandSpec run_command();
CommandSpec all_command();
CommandSpec audit_command();
CommandSpec grade_command();
CommandSpec serve_command();
CommandSpec backup_command();
CommandSpec restore_command();
CommandSpec worker_command();
CommandSpec similar_command();
CommandSpec doctor_command();
CommandSpec cache_command();
CommandSpec init_command();
CommandSpec problem_command();
CommandSpec problem_infer_command();
CommandSpec problem_rename_command();
CommandSpec import_command();
CommandSpec export_command();
CommandSpec autograde_command();
CommandSpec manual_command();
CommandSpec complete_command();

// As `judge all` does. With --json, the report has the keys of `more` too.
int check_problems(Context& context, const std::vector<std::string>& ids, const Json& more);

// The whole program. Its subcommands are the commands, and its options and flags are those that
// every command takes.
CommandSpec program_spec();

}  // namespace judge::cli
