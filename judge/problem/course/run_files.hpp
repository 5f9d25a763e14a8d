#pragma once

// The files that a run is given, and those that it must leave.

#include "problem/problem.hpp"

namespace judge::problem {

constexpr std::string_view kFilesFolder = "files";
constexpr std::string_view kLibraryFolder = "library";
constexpr std::string_view kFilesEnding = ".files";
constexpr std::string_view kExpectedEnding = ".expected";

// Of each of the three kinds: the problem's, a test's own, and those that a test expects.
constexpr size_t kMaxRunFiles = 64;
constexpr Bytes kMaxArgsSize = 32 * kKiB;

// Why a file cannot have this name in a program's working folder. Empty if it can.
Text fault_of_file_name(const std::string& name);
Text fault_of_args(const Args& args);

// All that lies in and below the folder, but what an editor or a desktop left there. A JudgeError
// for a link, an unusable name, or too many.
Files list_run_files(const fs::path& folder);

}  // namespace judge::problem
