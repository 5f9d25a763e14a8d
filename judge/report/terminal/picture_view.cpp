#include "report/terminal/picture_view.hpp"

#include <algorithm>
#include <array>

#include "base/strings.hpp"

namespace judge::report {
namespace {

constexpr std::string_view kNoColour = "\x1b[0m";
constexpr std::array<std::string_view, 7> kPictureColours{
    kNoColour, "\x1b[1m", "\x1b[2m", "\x1b[31m", "\x1b[32m", "\x1b[33m", "\x1b[36m"};

// Empty if the text starts with none.
std::string_view leading_colour(std::string_view text) {
    const auto* colour = std::ranges::find_if(
        kPictureColours, [&](std::string_view code) { return text.starts_with(code); });
    return colour != kPictureColours.end() ? *colour : "";
}

std::string picture_line(std::string_view line, bool with_colour) {
    std::string shown;
    bool is_painted = false;
    while (!line.empty()) {
        const std::string_view colour = leading_colour(line);
        const std::string_view piece =
            colour.empty() ? line.substr(0, line.find('\x1b', 1)) : colour;
        if (colour.empty()) {
            shown += printable_block(piece);
        } else if (with_colour) {
            shown += colour;
            is_painted = colour != kNoColour;
        }
        line.remove_prefix(piece.size());
    }
    return is_painted ? shown.append(kNoColour) : shown;
}

}  // namespace

std::string render_picture(const Display& display, const explain::Picture& picture, size_t indent) {
    std::string rendered;
    for (const std::string_view line : split_lines(picture.text.in(display.locale))) {
        rendered.append(line.empty() ? 0 : indent, ' ');
        rendered += picture_line(line, display.colour) + "\n";
    }
    return rendered;
}

}  // namespace judge::report
