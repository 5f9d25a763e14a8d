#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/blob.hpp"
#include "check/judgement.hpp"

namespace judge::check {

struct CompareOptions {
    bool case_sensitive = false;
    bool space_change_sensitive = false;
    std::optional<double> absolute_tolerance;
    std::optional<double> relative_tolerance;
};

// The flags of the Kattis default validator. Throws a JudgeError for any other.
CompareOptions parse_compare_options(const std::vector<std::string>& flags);

// Where the first tokens (or blanks) that differ begin; a file's size if it ends first.
struct Difference {
    Bytes in_output = 0;
    Bytes in_answer = 0;
};

// Compares token by token, in constant memory.
std::optional<Difference> find_difference(const Blob& output, const Blob& answer,
                                          const CompareOptions& options);

Judgement compare(const Blob& output, const Blob& answer, const CompareOptions& options);

}  // namespace judge::check
