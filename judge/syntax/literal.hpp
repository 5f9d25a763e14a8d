#pragma once

#include "syntax/code.hpp"

namespace judge::syntax {

// A string literal as its texts and the fields between them, such as "%5.2f" or Python's "{x}".
struct Literal {
    // Empty for a character, a raw string or one of several lines.
    static std::optional<Literal> at(const Code& code, size_t at);

    std::string spelled() const;  // with its quotation marks
    // The texts as they are printed, without fields.
    std::string printed() const;

    char quote = '"';
    std::vector<std::string> texts;  // as written; one more than there are fields
    std::vector<std::string> fields;
};

// The text as it must be written between quotation marks.
std::string escaped_for_literal(std::string_view text, bool is_format);

// The literal and the argument that goes with each of its fields, for a call such as printf().
struct FormatCall {
    size_t literal_at = 0;
    Literal literal;
    std::vector<Span> arguments;
    bool is_input = false;
};

std::vector<FormatCall> format_calls(const Code& code);

}  // namespace judge::syntax
