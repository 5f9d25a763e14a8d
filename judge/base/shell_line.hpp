#pragma once

// A program's arguments as one line.

#include <string>
#include <string_view>
#include <vector>

namespace judge {

std::string shell_line(const std::vector<std::string>& words);

// Reads quotes and backslashes as a POSIX shell does, and expands nothing. A UserError for an open
// quote, and for an operator such as `<` or `|` outside quotes.
std::vector<std::string> split_shell_line(std::string_view line);

}  // namespace judge
