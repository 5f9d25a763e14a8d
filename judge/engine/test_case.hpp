#pragma once

#include "problem/problem.hpp"

namespace judge::engine {

// One run of a program, and what it must give. The problem's own files are added when it is run.
struct TestCase {
    Blob input;
    Blob answer;
    std::optional<problem::Args> checker_args;  // these three in place of the problem's
    std::optional<Duration> time_limit;
    std::optional<Bytes> memory_limit;
    problem::Args args;
    std::vector<NamedBlob> files;
    std::vector<NamedBlob> expected_files;
    std::optional<int> status = 0;  // absent if any will do
    bool judges_output = true;
    bool shows_all_files = false;  // that the run wrote, in its evidence

    // Whether there is more to it than stdin and stdout.
    bool is_command() const {
        return !args.empty() || !files.empty() || !expected_files.empty() ||
               status.value_or(0) != 0 || !judges_output;
    }
    Bytes size() const;
    // Of what the program is given. That of the input alone, if there is nothing else.
    Digest given_hash() const;
    // Of all of it.
    Digest hash() const;
};

// The hash of an input, with the arguments and the files' names and hashes if there are any.
Digest hash_of_given(const Digest& input, const problem::Args& args,
                     const std::vector<std::string>& files);

}  // namespace judge::engine
