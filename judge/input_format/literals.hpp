#pragma once

// The text of nested values, as JSON and Python write them. Each function looks one level deep.

#include "input_format/format.hpp"

namespace judge::input_format {

constexpr std::string_view kBlanks = " \t\r\n";
// What ends a number, a name, a string or a value in brackets.
constexpr std::string_view kValueEnds = " \t\r\n,:=";

// Takes all up to one of `stops` outside brackets and strings, or to a bracket that closes nothing.
std::string_view take_item(std::string_view& text, std::string_view stops);
void skip_any(std::string_view& text, std::string_view letters);

bool is_string(std::string_view text);
bool is_boolean(std::string_view text);
// A string's letters. Any other text is left as it is.
std::string_view unquoted(std::string_view text);
// The same for texts that differ only in blanks, commas at the end or the kind of quote.
std::string without_style(std::string_view text);

// The values in the text of a list or a record. Empty if the text has other marks.
std::optional<std::vector<std::string_view>> parts_of(const Item& item, std::string_view text);
// The first of the alternatives whose shape the text has, or null.
const Item* branch_for(const Format& format, const Item& alternatives, std::string_view text);
// Whether it is a number for a number, a string for a string, and so on.
bool is_of_kind(const Field& field, std::string_view text);

}  // namespace judge::input_format
