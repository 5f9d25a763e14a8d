#pragma once

#include "syntax/statements.hpp"

namespace judge::syntax {

struct Variable {
    std::string name;
    size_t at = 0;  // where it is declared, or in Python first assigned
    Span scope;
    Span type;        // empty in Python
    Span declarator;  // with its stars, sizes and first value
    Span value;       // what follows "="
    // Equal for variables that can stand in for each other. Empty for a number or a character.
    std::string shape;
    bool is_parameter = false;
    bool is_constant = false;
};

std::vector<Variable> variables_of(const Code& code, const Statements& statements);

// The variable that the lexeme names. Null for a member, a function or anything else.
const Variable* variable_at(const Code& code, const std::vector<Variable>& variables, size_t at);

// One of each name.
std::vector<const Variable*> variables_in_scope(const std::vector<Variable>& variables, size_t at);

}  // namespace judge::syntax
