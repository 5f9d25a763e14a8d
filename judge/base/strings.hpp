#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace judge {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Space, tab, LF, VT, FF or CR.
constexpr bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string to_lower(std::string_view text);
std::string_view trim(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// Without their line feeds. A final line feed starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);
std::vector<std::string> split_words(std::string_view text);

// Orders runs of digits by value, so that "test2" comes before "test10".
bool natural_less(std::string_view left, std::string_view right);

// The name that `typed` is most likely a slip for, if any is near.
std::optional<std::string> closest_name(std::string_view typed,
                                        const std::vector<std::string>& names);

// "40", "33.33"
std::string format_points(double points);
// "1.5 MiB", "0.25 s"
std::string format_size(Bytes size);
std::string format_seconds(Duration duration);

}  // namespace judge
