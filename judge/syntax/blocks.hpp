#pragma once

// A source as whole lines: each statement, definition or directive, with those inside it.

#include <string>
#include <string_view>
#include <vector>

namespace judge::syntax {

struct Block {
    size_t line = 0;  // from 1
    size_t last_line = 0;
    std::string_view first_word;
    bool is_string = false;  // and nothing else, such as Python's documentation
    // What it holds. Its other lines, but for comments, are its head and its closing brace.
    std::vector<Block> inner;
    size_t head_end = 0;
    size_t tail_start = 0;  // 0 if it has no closing line
};

// By a language's usual extension. A block starts on each line of `starts`, unless a bracket is
// open.
std::vector<Block> blocks_in(std::string_view source, std::string_view extension,
                             const std::vector<size_t>& starts);

// The name that each block seems to define, with its first and last line, and the comments above
// it. Those in a namespace or a Java class count too.
std::vector<std::pair<std::string, std::pair<size_t, size_t>>> named_blocks_in(
    std::string_view source, std::string_view extension);

}  // namespace judge::syntax
