#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/blob.hpp"
#include "check/judgement.hpp"

namespace judge::check {

enum class Mode { kTokens, kLines, kExact, kPattern };

struct CompareOptions {
    bool case_sensitive = false;  // these two are options of kTokens
    bool space_change_sensitive = false;
    std::optional<double> absolute_tolerance;
    std::optional<double> relative_tolerance;
    Mode mode = Mode::kTokens;

    bool counts_case() const { return case_sensitive || mode != Mode::kTokens; }
    bool counts_layout() const { return space_change_sensitive || mode != Mode::kTokens; }
};

// The flags of the Kattis default validator, and "lines", "exact" or "pattern" for a mode. Throws a
// JudgeError for any other.
CompareOptions parse_compare_options(const std::vector<std::string>& flags);

// Where the first tokens, blanks or, with patterns, lines that differ begin; a file's size if it
// ends first.
struct Difference {
    Bytes in_output = 0;
    Bytes in_answer = 0;
};

// In linear time and constant memory, but that patterns need a line at a time. Throws a JudgeError
// for a broken pattern, whatever the output.
std::optional<Difference> find_difference(const Blob& output, const Blob& answer,
                                          const CompareOptions& options);

// All that is wrong with an output that says the right thing. Only what counts is named.
enum class Slip { kNone, kCase, kLayout, kCaseAndLayout };

// For an output that differs.
Slip find_slip(const Blob& output, const Blob& answer, const CompareOptions& options);

Judgement compare(const Blob& output, const Blob& answer, const CompareOptions& options);

}  // namespace judge::check
