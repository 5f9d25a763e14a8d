#pragma once

#include "cli/command.hpp"
#include "problem/problem.hpp"
#include "report/display.hpp"

namespace judge::cli {

// One line with the `judge trace` command for the PROBLEM and FILE of another command, and for the
// input that it names. Empty if the problem allows no trace.
std::string pointer_to_trace(const report::Display& display, const Problem& problem,
                             const Arguments& arguments, bool reads_stdin = false);

}  // namespace judge::cli
