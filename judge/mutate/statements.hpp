#pragma once

#include "intake/lexer.hpp"

namespace judge {

// The simple statements that do something, as parts of the source: no blocks and no declarations,
// since a program without one of those would hardly compile.
std::vector<std::string_view> droppable_statements(const std::vector<Lexeme>& lexemes,
                                                   const Syntax& syntax);

}  // namespace judge
