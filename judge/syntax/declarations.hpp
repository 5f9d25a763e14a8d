#pragma once

#include <map>

#include "syntax/lexer.hpp"

namespace judge::syntax {

struct Declaration {
    std::string text;   // as it is written, on one line
    std::string shape;  // without the parameters' names, which are the student's to choose
    bool is_class = false;
};
using Declarations = std::multimap<std::string, Declaration, std::less<>>;

// Functions and classes, told by their look: a name after a type or a keyword, at a line's start.
void add_declarations(Declarations& found, std::string_view text, std::string_view extension);

// The texts of its lexemes.
Syntax::Names words_of(std::string_view text, std::string_view extension);

}  // namespace judge::syntax
