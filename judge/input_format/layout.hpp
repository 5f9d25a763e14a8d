#pragma once

// An input taken apart, so that pieces of it can be cut out or rewritten.

#include <functional>
#include <span>

#include "input_format/format.hpp"

namespace judge::input_format {

// Small, as there may be millions.
struct Token {
    Number number = 0;
    std::uint32_t offset = 0;
    std::uint32_t size : 24 = 0;
    std::uint32_t field : 8 = 0;
};

// The items of one list or repeat.
struct Run {
    Count count;
    std::vector<std::uint32_t> starts;  // and the end of the last
};

struct Cut {
    size_t begin = 0;
    size_t end = 0;
    // Among nested values: just what takes its place. Else blanks are tidied.
    std::optional<std::string_view> replacement;
};

struct Layout {
    std::string text;
    std::vector<Token> tokens;  // in the order of the text
    std::vector<Run> runs;

    std::string_view text_of(const Token& token) const {
        return std::string_view(text).substr(token.offset, token.size);
    }

    // From a token up to the next of its field: all that can refer to it.
    std::span<const Token> scope_of(const Token& token) const;

    // Gives a token's new text, or nothing to leave it.
    using Change = std::function<std::optional<std::string>(const Token&)>;
    // `cuts` are in order. Tokens in them are not asked about.
    std::string rewritten(std::span<const Cut> cuts, const Change& change) const;
};

// Empty if the input has another shape, or is too large.
std::optional<Layout> lay_out(const Format& format, std::string text);

// Each row of the last repeat alone, under the same heading. None if there are more than `most`.
std::vector<std::string> cases_apart(const Format& format, std::string input, size_t most);

}  // namespace judge::input_format
