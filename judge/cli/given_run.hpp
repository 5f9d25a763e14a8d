#pragma once

// The run that a command line describes: `[--file F]... [-- ARGS...]`, and an input. The problem is
// null where it is not at hand, as with --server. Every refusal is a UserError.

#include "cli/command.hpp"
#include "engine/test_case.hpp"

namespace judge::cli {

OptionSpec file_option();
PositionalSpec program_arguments();

// Whether it has --file or "--".
bool describes_command(const Arguments& arguments);

// `input` is a file, or "-" for stdin. Without it, stdin is read; but nobody is asked to type the
// input of a command, unless the problem's tests have one.
engine::TestCase given_run(Context& context, const Arguments& arguments,
                           const std::optional<std::string>& input, const Problem* problem);

// What --file names, under the names that the program will find. A path that leads out of the
// current folder is cut to its last name, in the arguments too.
std::vector<NamedBlob> given_files(const Arguments& arguments, std::span<problem::Args> runs,
                                   const Problem* problem);

// Gives the run each file of a sample's that its arguments name and that it lacks. It returns a
// note on each.
std::vector<Text> add_sample_files(engine::TestCase& run, const Problem& problem);

// The arguments that name a file of the user's, which the program will not find.
std::vector<std::string> ungiven_files(const engine::TestCase& test, const Problem* problem);

// For each run, the files that it names. All get those that nobody names, but for the spare ones
// in a folder from which runs pick.
std::vector<std::vector<NamedBlob>> share_files(const std::vector<NamedBlob>& files,
                                                std::span<problem::Args> runs);

}  // namespace judge::cli
