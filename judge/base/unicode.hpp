#pragma once

#include <string>
#include <string_view>

namespace judge {

struct Character {
    std::string_view bytes;
    int code_point;  // negative for a byte that is not UTF-8
};

// `text` must not be empty.
Character first_character(std::string_view text);

// In lower case, and without its accents.
int plain_letter(int code_point);

// Valid UTF-8 that a terminal, log or page shows as it is. Control characters, invisible ones and
// bytes that are not UTF-8 appear as \x1b or \u{200b}; line feeds and tabs stay.
std::string printable(std::string_view bytes);
// The same, with line feeds and tabs escaped too.
std::string printable_line(std::string_view bytes);

// In terminal columns, for printable text.
size_t display_width(std::string_view text);
// Cuts printable text to `columns`, ending it with an ellipsis if it was longer.
std::string cut_to_width(std::string_view text, size_t columns);

// Whether the bytes start like a file saved as UTF-16, with or without a byte-order mark.
bool looks_like_utf16(std::string_view bytes);

}  // namespace judge
