#include "base/unicode.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

namespace judge {
namespace {

bool is_invisible(int code_point) {
    switch (utf8proc_category(code_point)) {
        case UTF8PROC_CATEGORY_CC:
        case UTF8PROC_CATEGORY_CF:
        case UTF8PROC_CATEGORY_CN:
        case UTF8PROC_CATEGORY_ZL:
        case UTF8PROC_CATEGORY_ZP:
            return true;
        default:
            return false;
    }
}

std::string escape_invisible(std::string_view bytes, std::string_view kept) {
    std::string result;
    while (!bytes.empty()) {
        const Character character = first_character(bytes);
        if (character.code_point >= 0 && (!is_invisible(character.code_point) ||
                                          kept.find(bytes.front()) != std::string_view::npos)) {
            result += character.bytes;
        } else if (character.bytes.size() == 1) {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
        } else {
            result += fmt::format("\\u{{{:x}}}", character.code_point);
        }
        bytes.remove_prefix(character.bytes.size());
    }
    return result;
}

size_t width_of(const Character& character) {
    return character.code_point < 0 ? 1
                                    : static_cast<size_t>(utf8proc_charwidth(character.code_point));
}

}  // namespace

Character first_character(std::string_view text) {
    utf8proc_int32_t code_point = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &code_point);
    if (length <= 0) {
        return {text.substr(0, 1), -1};
    }
    return {text.substr(0, static_cast<size_t>(length)), code_point};
}

int plain_letter(int code_point) {
    utf8proc_int32_t parts[4] = {code_point};
    int unused = 0;
    const auto options =
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
    return utf8proc_decompose_char(code_point, parts, std::ssize(parts), options, &unused) == 1
               ? parts[0]
               : code_point;
}

std::string printable(std::string_view bytes) {
    return escape_invisible(bytes, "\n\t");
}

std::string printable_line(std::string_view bytes) {
    return escape_invisible(bytes, "");
}

size_t display_width(std::string_view text) {
    size_t width = 0;
    while (!text.empty()) {
        const Character character = first_character(text);
        width += width_of(character);
        text.remove_prefix(character.bytes.size());
    }
    return width;
}

std::string cut_to_width(std::string_view text, size_t columns) {
    if (display_width(text) <= columns) {
        return std::string(text);
    }
    std::string result;
    for (size_t width = 0;;) {
        const Character character = first_character(text.substr(result.size()));
        width += width_of(character);
        if (width >= columns) {
            return result + "…";
        }
        result += character.bytes;
    }
}

bool looks_like_utf16(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return true;
    }
    const auto is_zero = [&](size_t i) { return bytes[i] == '\0'; };
    return bytes.size() >= 4 && is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3) &&
           is_zero(0) != is_zero(1);
}

}  // namespace judge
