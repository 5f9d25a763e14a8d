#pragma once

// A format as the file that an author reads and corrects.

#include "input_format/format.hpp"

namespace judge::input_format {

std::string to_text(const Format& format);
// Throws a JudgeError that names the file and the line.
Format parse_format(std::string_view text, const std::string& file);

std::string field_text(const Format& format, FieldId field);
// Of a record or a list, with "?" for each value: "f(?, k=?)", "[?, ?] or (?, ?)".
std::string pattern_text(const Item& item);
// With \xNN for blanks, ";", "\" and all that is not printable ASCII.
std::string escaped(std::string_view word);

constexpr std::string_view kLinkNames[] = {"in", ">= all", "> all"};
constexpr std::string_view kPositionName = "index";
constexpr std::string_view kKindNames[] = {"int", "real", "word", "text", "is", "string"};
constexpr std::string_view kTraitNames[] = {
    "even",     "odd",    "unpadded",  "tidy",      "rising",     "falling",
    "distinct", "simple", "connected", "symmetric", "hollow",     "stacked",
    "apart",    "equal",  "unique",    "pointed",   "apostrophes"};

constexpr std::string_view name_of(Trait trait) {
    return kTraitNames[static_cast<size_t>(trait)];
}

}  // namespace judge::input_format
