#pragma once

#include <span>

#include "input_format/format.hpp"

namespace judge::input_format {

// Decides which of a structure's words are numbers or choices. False if some field has a grammar
// of its own, as a date or a formula has, which random letters would not keep. A word that the
// reference's source quotes is taken for a keyword.
bool settle_kinds(Format& format, std::span<const std::string_view> inputs,
                  std::string_view reference);

// The field for some numbers, some strings or some booleans. Strings that are names, or that have a
// grammar of their own, make a choice: only they themselves are sure to be valid.
Field field_of_literals(std::span<const std::string_view> literals, std::string_view reference);

bool is_quoted_in(std::string_view source, std::string_view word);

}  // namespace judge::input_format
