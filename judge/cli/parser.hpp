#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace judge::cli {

// The words of a command line, sorted by a spec. Nothing is refused yet, since the same words say
// in which language and format a refusal is to come.
struct ParsedCall {
    std::vector<const CommandSpec*> path;  // the program, then the command and its subcommand
    Arguments arguments;
    std::vector<std::string> leftovers;  // words that the spec has no place for
    Text malformed;                      // why parsing stopped early, if it did

    const CommandSpec& command() const { return *path.back(); }
};

// The call points into `program`.
ParsedCall parse_call(const CommandSpec& program, const std::vector<std::string>& words);

}  // namespace judge::cli
