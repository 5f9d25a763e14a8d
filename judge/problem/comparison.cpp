#include "problem/comparison.hpp"

#include <algorithm>

namespace judge::problem {
namespace {

bool is_mode_word(const std::string& word) {
    return word == "lines" || word == "exact" || word == "pattern";
}

}  // namespace

std::string mode_of(const Args& args) {
    const auto word = std::ranges::find_if(args, is_mode_word);
    return word == args.end() ? "tokens" : *word;
}

std::string mode_of(const Problem& problem, const Test& test) {
    return mode_of(test.checker_args ? *test.checker_args : problem.checker_args);
}

Args without_mode(Args args) {
    std::erase_if(args, is_mode_word);
    return args;
}

bool uses_comparison(const Problem& problem) {
    const auto expects_files = [](const Test& test) { return !test.expected_files.empty(); };
    return problem.harness->takes_input &&
           (!problem.checker || std::ranges::any_of(problem.tests, expects_files));
}

bool uses_patterns(const Problem& problem) {
    const auto has_patterns = [&](const Test& test) { return mode_of(problem, test) == "pattern"; };
    return uses_comparison(problem) && (mode_of(problem.checker_args) == "pattern" ||
                                        std::ranges::any_of(problem.tests, has_patterns));
}

}  // namespace judge::problem
