#pragma once

// Commands that the judge prints for the user to paste into a shell.

#include <string>
#include <string_view>

#include "base/blob.hpp"
#include "base/shell.hpp"
#include "cli/command.hpp"

namespace judge::cli {

// `judge COMMAND PROBLEM FILE`, with the program, the course and the language as in this call.
std::string command_line(std::string_view command, const std::string& problem,
                         const std::string& file, const Arguments& arguments);

// Adds an input to a `judge run` line. A big one is saved in a new file, in the current folder if
// that can be written. Empty if it can be saved nowhere.
std::string with_input(const std::string& run_line, const Blob& input);
// The same for the files that a run is given, which are all saved.
std::string with_files(std::string run_line, const std::vector<NamedBlob>& files);

}  // namespace judge::cli
