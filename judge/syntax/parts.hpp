#pragma once

#include "syntax/variables.hpp"

namespace judge::syntax {

// A piece of a source that another can replace at run time. No two overlap.
struct Part {
    enum class Role {
        kStatement,
        kCondition,
        kValue,   // a first value, or an argument in a declaration
        kEffect,  // an expression in the header of a `for`
        kGap,     // between two statements of a block; its span is empty
        kFixed,   // a value that must be known when the program is built
    };

    Role role;
    Span span;
    size_t statement = 0;  // for a gap, its block
};

// One file, read as far as edits need it.
struct ReadCode {
    explicit ReadCode(Code lexed);

    const Variable* variable(size_t at) const { return variable_at(code, variables, at); }
    // The function around a part, or the whole file.
    Span surroundings(const Part& part) const {
        return statements[statements[part.statement].function].span;
    }

    Code code;
    Statements statements;
    std::vector<Variable> variables;
    std::vector<Part> parts;  // in the order of the source
};

}  // namespace judge::syntax
