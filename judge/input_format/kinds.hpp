#pragma once

#include <span>

#include "input_format/format.hpp"

namespace judge::input_format {

// Decides which of a structure's words are numbers or choices. False if some field has a grammar
// of its own, as a date or a formula has, which random letters would not keep. A word that the
// reference's source quotes is taken for a keyword.
bool settle_kinds(Format& format, std::span<const std::string_view> inputs,
                  std::string_view reference);

}  // namespace judge::input_format
