#pragma once

#include <string>
#include <vector>

#include "compile/language.hpp"
#include "problem/problem.hpp"

namespace judge::report {

struct SampleFile {
    std::string name;
    Bytes size = 0;
    std::optional<std::string> text;  // absent if it is no text, or too long to show
    bool is_unchanged = false;        // it is expected just as it is given
};

struct Sample {
    std::string name;
    std::string input;
    std::string answer;
    std::string interaction;  // if there is one, it is shown in place of those two

    // The rest is for a test that is more than stdin and stdout.
    std::string command;  // "./copy a.txt b.txt"; empty for any other test
    problem::Args args;
    std::vector<SampleFile> files;  // its own, and those of the problem that it names or changes
    std::vector<SampleFile> expected_files;
    std::optional<int> status = 0;  // absent if any will do
    bool judges_output = true;
};

// The stored tests of the group `sample`, or what the problem shows in their place, but for any too
// big to print, or binary.
std::vector<Sample> samples_of(const Problem& problem);

// What one types to run the program: "./ID", unless the problem takes only Python or only Java.
std::string sample_command(const Problem& problem, const problem::Args& args);

// As its author wrote it, with no line filled in.
std::string statement_pattern(const Problem& problem, Locale locale);

// The statement in the locale, or else in another, with its `{{limits}}` and `{{samples}}` lines
// filled in. A problem that has none gets its title, limits and samples. If `samples` is given, it
// stands in for them.
std::string statement_markdown(const Problem& problem, const Languages& languages, Locale locale,
                               const std::optional<std::string>& samples = {});

// A package's may not have been measured yet.
Text time_limit_text(const problem::ProblemLimits& limits);

}  // namespace judge::report
