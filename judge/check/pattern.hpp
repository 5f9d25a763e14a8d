#pragma once

// Answers in which each line is a regular expression.

#include "check/compare.hpp"

namespace judge::check {

// The first line that its pattern does not match whole. Throws a JudgeError for a broken pattern,
// wherever it is.
std::optional<Difference> find_mismatch(const Blob& output, const Blob& patterns, bool counts_case);

// Says which is the first that is no regular expression, and why.
std::optional<Text> broken_pattern_in(const Blob& patterns);

// The patterns that match this text alone.
std::string as_patterns(std::string_view text);

}  // namespace judge::check
