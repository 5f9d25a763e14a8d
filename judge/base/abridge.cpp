#include "base/abridge.hpp"

#include "base/strings.hpp"

namespace judge {
namespace {

constexpr size_t kLongestQuotedLine = 4 * kKiB;
constexpr size_t kLongestQuotedText = 64 * kKiB;
constexpr size_t kKeptHead = 200;
constexpr size_t kKeptTail = 100;

size_t start_of_character(std::string_view text, size_t at) {
    for (int step = 0; step < 3 && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80; ++step) {
        --at;
    }
    return at;
}

std::string ends_if_longer(std::string_view text, size_t limit) {
    if (text.size() <= limit) {
        return std::string(text);
    }
    return std::string(text.substr(0, start_of_character(text, kKeptHead)))
        .append("…")
        .append(text.substr(start_of_character(text, text.size() - kKeptTail)));
}

}  // namespace

std::string abridged(std::string_view quoted) {
    if (quoted.size() <= kLongestQuotedLine) {
        return std::string(quoted);
    }
    std::string text;
    for (const std::string_view line : split_lines(quoted)) {
        text.append(ends_if_longer(line, kLongestQuotedLine)).append("\n");
    }
    text.resize(text.size() - (quoted.ends_with('\n') ? 0 : 1));
    return ends_if_longer(text, kLongestQuotedText);
}

Text abridged_text(const Text& text) {
    Text result;
    for (const Locale locale : kLocales) {
        result.set(locale, abridged(text.in(locale)));
    }
    return result;
}

}  // namespace judge
