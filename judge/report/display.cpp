#include "report/display.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::report {
namespace {

// In the order of Style.
constexpr std::string_view kStyleCodes[] = {"", "1", "2", "1;32", "1;31", "1;33", "1;36", "1;7"};

bool may_break_before(const Character& character) {
    constexpr std::string_view kClosingMarks = "，。、；：？！）”》";
    return display_width(character.bytes) == 2 && !contains(kClosingMarks, character.bytes);
}

// How many bytes go on the first line: up to a space or a Chinese character, if there is one.
size_t first_line_size(std::string_view text, size_t columns) {
    size_t last_break = 0;
    size_t width = 0;
    for (size_t at = 0; at < text.size();) {
        const Character character = first_character(text.substr(at));
        if (character.bytes == " " || may_break_before(character)) {
            last_break = at;
        }
        if ((width += display_width(character.bytes)) > columns) {
            return last_break != 0 ? last_break : at;
        }
        at += character.bytes.size();
    }
    return text.size();
}

}  // namespace

std::string printable_block(std::string_view bytes) {
    return replace_all(printable(bytes), "\t", "    ");
}

std::string Display::paint(Style style, std::string_view text) const {
    if (!colour || style == Style::kPlain || text.empty()) {
        return std::string(text);
    }
    const std::string code(kStyleCodes[static_cast<size_t>(style)]);
    return "\x1b[" + code + "m" + std::string(text) + "\x1b[0m";
}

std::string Display::words(const Text& text, Style style) const {
    return paint(style, printable_line(text.in(locale)));
}

size_t Display::room_after(size_t used) const {
    constexpr size_t kLeastRoom = 16;
    return std::max(width, used + kLeastRoom) - used;
}

std::vector<std::string> Display::lines_of(const Text& text, size_t indent) const {
    const std::string whole = printable_block(text.in(locale));
    std::vector<std::string> lines;
    for (std::string_view rest : split_lines(whole)) {
        do {
            const size_t size = wraps ? first_line_size(rest, room_after(indent)) : rest.size();
            lines.emplace_back(rest.substr(0, size));
            rest = trim(rest.substr(size));
        } while (!rest.empty());
    }
    return lines;
}

std::string Display::paragraph(const Text& text, size_t indent, Style style) const {
    std::string result;
    for (const std::string& line : lines_of(text, indent)) {
        result += std::string(line.empty() ? 0 : indent, ' ') + paint(style, line) + "\n";
    }
    return result;
}

}  // namespace judge::report
