#pragma once

#include <string>
#include <vector>

#include "compile/language.hpp"
#include "problem/problem.hpp"

namespace judge::report {

struct Sample {
    std::string name;
    std::string input;
    std::string answer;
    std::string interaction;  // if there is one, it is shown in place of those two
};

// The stored tests of the group `sample`, or what the problem shows in their place, but for any too
// big to print.
std::vector<Sample> samples_of(const Problem& problem);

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
