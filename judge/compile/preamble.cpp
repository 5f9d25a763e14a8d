#include "compile/preamble.hpp"

#include <algorithm>
#include <optional>

#include "base/strings.hpp"

namespace judge {
namespace {

constexpr size_t kMaxPreambleHeaders = 32;
constexpr std::string_view kEverything = "bits/stdc++.h";

bool skip_text(std::string_view& rest, std::string_view text) {
    const bool found = rest.starts_with(text);
    rest.remove_prefix(found ? text.size() : 0);
    return found;
}

void skip_any_of(std::string_view& rest, std::string_view characters) {
    rest.remove_prefix(std::min(rest.find_first_not_of(characters), rest.size()));
}

// A comment with a backslash or a lone CR may end elsewhere than it seems to, so it is not skipped.
bool skip_comment(std::string_view& rest) {
    const bool is_block = rest.starts_with("/*");
    const size_t end = is_block ? rest.find("*/", 2) : rest.find('\n');
    if ((!is_block && !rest.starts_with("//")) || end == std::string_view::npos ||
        rest.substr(0, end).find_first_of("\\\r") != std::string_view::npos) {
        return false;
    }
    rest.remove_prefix(is_block ? end + 2 : end);
    return true;
}

std::optional<std::string_view> take_include(std::string_view& rest) {
    for (const std::string_view token : {"#", "include", "<"}) {
        skip_any_of(rest, " \t");
        if (!skip_text(rest, token)) {
            return std::nullopt;
        }
    }
    const std::string_view name = rest.substr(0, rest.find('>'));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    do {
        skip_any_of(rest, " \t");
    } while (skip_comment(rest));
    return rest.starts_with('\n') && is_standard_header(name) ? std::optional(name) : std::nullopt;
}

}  // namespace

bool is_standard_header(std::string_view name) {
    constexpr std::string_view kWithEnding[] = {kEverything, "assert.h", "ctype.h",  "float.h",
                                                "limits.h",  "math.h",   "stdint.h", "stdio.h",
                                                "stdlib.h",  "string.h", "time.h"};
    return std::ranges::count(kWithEnding, name) != 0 ||
           (!name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == name.npos);
}

Preamble preamble_of(std::string_view source) {
    Preamble preamble;
    // What follows the header of everything adds nothing that would be worth a build of its own.
    while (preamble.size() < kMaxPreambleHeaders &&
           (preamble.empty() || preamble.back() != kEverything)) {
        do {
            skip_any_of(source, " \t\n");
        } while (skip_comment(source));
        const std::optional<std::string_view> header = take_include(source);
        if (!header) {
            break;
        }
        preamble.emplace_back(*header);
    }
    return preamble;
}

}  // namespace judge
