#pragma once

// Many runs in one text, as a person would type them:
//
//     $ ./caesar 13  # a title
//     the lines of its input

#include "problem/problem.hpp"

namespace judge::author {

struct ListedRun {
    std::string place;  // "runs.txt:3", for messages
    problem::Args args;
    std::string title;
    std::string input;
};

// `name` is for messages. Throws a UserError, also for what only a shell could do.
std::vector<ListedRun> parse_run_list(std::string_view text, const std::string& name);

}  // namespace judge::author
