#pragma once

// What the arguments of a run name.

#include "engine/test_case.hpp"

namespace judge::author {

// Where the path starts in an argument such as "--in=a.txt".
size_t start_of_path(const std::string& arg);
// With no "./" before it, and no "/" after it.
fs::path normal_path(const fs::path& typed);
fs::path path_in(const std::string& arg);
// Whether an argument is the path, or a folder round it.
bool names_file(const problem::Args& args, const fs::path& path);

// Throws a UserError if the arguments start with the command that runs `program`, such as
// "./caesar" or "python3 caesar.py", and that is no file of the run's or of `common`.
void refuse_program_name(const std::string& program, const engine::TestCase& run,
                         const problem::Files& common);

}  // namespace judge::author
