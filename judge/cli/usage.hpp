#pragma once

#include <string>

#include "cli/parser.hpp"
#include "report/display.hpp"

namespace judge::cli {

// "--group GROUP", "--lang en|zh"
std::string with_value(const OptionSpec& option);
// "judge start PROBLEM [FILE] [--language LANGUAGE]"
std::string synopsis(const ParsedCall& call);
// The subcommands that are meant for people.
std::vector<CommandSpec> listed_commands(const CommandSpec& spec);

// Throws a UserError, with the nearest name where one is mistyped, unless the call can be run.
void check_call(const ParsedCall& call);

// The help page of the call's command.
std::string render_help(const report::Display& display, const ParsedCall& call);

}  // namespace judge::cli
