#include "engine/pattern.hpp"

#include <charconv>

#include "base/strings.hpp"

namespace judge::engine {
namespace {

std::optional<Captures> match_line(std::string_view line, std::string_view pattern) {
    constexpr std::string_view kGap = "{}";
    Captures captures;
    for (bool after_gap = false;; after_gap = true) {
        const size_t gap = pattern.find(kGap);
        const std::string_view literal = pattern.substr(0, gap);
        const size_t at = after_gap && pattern.empty() ? line.size() : line.find(literal);
        if (at == std::string_view::npos) {
            return std::nullopt;
        }
        if (after_gap) {
            captures.push_back(line.substr(0, at));
        }
        if (gap == std::string_view::npos) {
            return captures;
        }
        line.remove_prefix(at + literal.size());
        pattern.remove_prefix(gap + kGap.size());
    }
}

}  // namespace

std::optional<Captures> find_pattern(std::string_view text, std::string_view pattern) {
    for (const std::string_view line : split_lines(text)) {
        if (std::optional<Captures> captures = match_line(line, pattern)) {
            return captures;
        }
    }
    return std::nullopt;
}

size_t line_number(std::string_view text) {
    size_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::string_view line_at(std::string_view text, size_t number) {
    const std::vector<std::string_view> lines = split_lines(text);
    return number == 0 || number > lines.size() ? "" : trim(lines[number - 1]);
}

std::string with_plain_quotes(std::string_view diagnostics) {
    return replace_all(replace_all(diagnostics, "‘", "'"), "’", "'");
}

}  // namespace judge::engine
