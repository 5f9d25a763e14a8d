#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace judge::report {

enum class Style { kPlain, kBold, kDim, kGood, kBad, kWarning, kAccent, kMarked };

// What a view needs to know of the place where it will be read. Views are pure functions from a
// Display and data to a string.
struct Display {
    Locale locale = Locale::kEnglish;
    bool colour = false;
    size_t width = 100;
    bool wraps = false;  // in a pipe a message stays on one line, where grep can find it

    // `text` must be printable already.
    std::string paint(Style style, std::string_view text) const;
    // In the reader's language, with any bytes made safe to show on one line.
    std::string words(const Text& text, Style style = Style::kPlain) const;
    // The same as whole lines, indented and broken to fit. Line feeds stay.
    std::string paragraph(const Text& text, size_t indent = 0, Style style = Style::kPlain) const;
    // The paragraph's lines, without the indent.
    std::vector<std::string> lines_of(const Text& text, size_t indent) const;
    // What is left of the width after `used` columns, but never too little to read.
    size_t room_after(size_t used) const;
};

// Printable, with spaces for tabs. Line feeds stay.
std::string printable_block(std::string_view bytes);

}  // namespace judge::report
