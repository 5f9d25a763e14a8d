#pragma once

// Reads the messages of compilers and runtimes. It stands in for <regex>, which can overflow the
// stack on long text.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::engine {

using Captures = std::vector<std::string_view>;

// Finds the pattern in the first line of `text` that has it. Each "{}" captures as little as it
// can; one at either end of the pattern reaches to that end of the line.
std::optional<Captures> find_pattern(std::string_view text, std::string_view pattern);

// 0 unless the text starts with digits.
size_t line_number(std::string_view text);
// Counted from 1, and trimmed. Empty if there is no such line.
std::string_view line_at(std::string_view text, size_t number);
// With GCC's curved quotation marks made straight.
std::string with_plain_quotes(std::string_view diagnostics);

}  // namespace judge::engine
