// Showing untrusted text in a message, and spotting characters that deceive the eye.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace maze {

struct Character {
    char32_t code = 0;
    std::size_t bytes = 1;
    bool valid = true;  // if not, `code` is one byte that is no part of UTF-8 text
};

// Decodes the first character of a text that is not empty.
inline Character first_character(std::string_view text) {
    const char32_t lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return {.code = lead};
    }
    const Character stray_byte{.code = lead, .valid = false};
    const std::size_t bytes = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < bytes) {
        return stray_byte;
    }
    char32_t code = lead & (0x7FU >> bytes);
    for (const char byte : text.substr(1, bytes - 1)) {
        if ((byte & 0xC0) != 0x80) {
            return stray_byte;
        }
        code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    const bool overlong = (bytes == 3 && code < 0x800) || (bytes == 4 && code < 0x10000);
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return overlong || surrogate || code > 0x10FFFF ? stray_byte : Character{code, bytes};
}

inline std::string hex(char32_t value, int digits) {
    char text[16];
    std::snprintf(text, sizeof text, "%0*X", digits, static_cast<unsigned>(value));
    return text;
}

// Letters and signs that show as themselves and cannot steer a terminal.
inline bool is_safe_to_show(char32_t code) {
    return (code >= 0x20 && code < 0x7F) || (code > 0x3000 && code <= 0x3011) ||
           (code >= 0x4E00 && code <= 0x9FFF) || (code > 0xFF00 && code <= 0xFF5E);
}

// The beginning of a text in quotes, as one line of valid UTF-8.
inline std::string quote(std::string_view text) {
    constexpr int kMaxCharacters = 30;
    std::string shown = "\"";
    for (int count = 0; count < kMaxCharacters && !text.empty(); ++count) {
        const Character character = first_character(text);
        if (!character.valid) {
            shown += "\\x" + hex(character.code, 2);
        } else if (is_safe_to_show(character.code)) {
            shown += text.substr(0, character.bytes);
        } else {
            shown += "<U+" + hex(character.code, 4) + ">";
        }
        text.remove_prefix(character.bytes);
    }
    return shown + (text.empty() ? "\"" : "...\"");
}

struct Impostor {
    std::string name;        // code point and Unicode name
    char looks_like = '\0';  // '\0' for an invisible character
};

inline std::optional<Impostor> as_impostor(char32_t code) {
    const auto named = [code](const char* name, char looks_like = '\0') {
        return Impostor{"U+" + hex(code, 4) + name, looks_like};
    };
    switch (code) {
        case 0x0000:
            return named(" NULL");
        case 0x001B:
            return named(" ESCAPE");
        case 0x00A0:
            return named(" NO-BREAK SPACE", ' ');
        case 0x200B:
            return named(" ZERO WIDTH SPACE");
        case 0x2013:
            return named(" EN DASH", '-');
        case 0x2014:
            return named(" EM DASH", '-');
        case 0x2212:
            return named(" MINUS SIGN", '-');
        case 0x3000:
            return named(" IDEOGRAPHIC SPACE", ' ');
        case 0x3001:
            return named(" IDEOGRAPHIC COMMA", ',');
        case 0xFEFF:
            return named(" BYTE ORDER MARK");
        case 0xFF08:
            return named(" FULLWIDTH LEFT PARENTHESIS", '(');
        case 0xFF09:
            return named(" FULLWIDTH RIGHT PARENTHESIS", ')');
        case 0xFF0C:
            return named(" FULLWIDTH COMMA", ',');
        default:
            break;
    }
    if (code > 0xFF00 && code <= 0xFF5E) {  // ASCII once more, at full width
        return named("", static_cast<char>(code - 0xFEE0));
    }
    const bool control = (code < 0x20 && code != '\t') || (code >= 0x7F && code < 0xA0);
    const bool spacing = (code >= 0x2000 && code <= 0x200F) || (code >= 0x2028 && code <= 0x202F) ||
                         (code >= 0x205F && code <= 0x206F) || code == 0xAD;
    return control || spacing ? std::optional(named("")) : std::nullopt;
}

// The first deceptive character. Past a byte that is not UTF-8, any name would be a guess.
inline std::optional<Impostor> find_impostor(std::string_view text) {
    while (!text.empty()) {
        const Character character = first_character(text);
        if (!character.valid) {
            break;
        }
        if (std::optional<Impostor> impostor = as_impostor(character.code)) {
            return impostor;
        }
        text.remove_prefix(character.bytes);
    }
    return std::nullopt;
}

}  // namespace maze
