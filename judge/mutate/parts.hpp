#pragma once

#include "syntax/variables.hpp"

namespace judge::mutate {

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
    syntax::Span span;
    size_t statement = 0;  // for a gap, its block
};

// One file, read as far as edits need it.
struct ReadCode {
    explicit ReadCode(syntax::Code lexed);

    const syntax::Variable* variable(size_t at) const {
        return syntax::variable_at(code, variables, at);
    }
    // The function around a part, or the whole file.
    syntax::Span surroundings(const Part& part) const {
        return statements[statements[part.statement].function].span;
    }

    syntax::Code code;
    syntax::Statements statements;
    std::vector<syntax::Variable> variables;
    std::vector<Part> parts;  // in the order of the source
};

}  // namespace judge::mutate
