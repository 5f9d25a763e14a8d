#pragma once

// The statements of a source, read by their look alone: no name is resolved and no macro expanded.

#include "syntax/code.hpp"

namespace judge::syntax {

struct CodeStatement {
    enum class Kind {
        kSimple,       // an expression, a jump, or any line of Python without a block
        kDeclaration,  // of variables, in a function or outside
        kIf,           // its children are the branch and, in a language of braces, that of `else`
        kLoop,
        kBlock,
        kFunction,
        kLabel,
        kOther,  // it may hold more: a class, a switch, a statement with a lambda in it
    };

    Kind kind = Kind::kOther;
    Span span;
    // What the parentheses of a header hold. In Python, what lies between keyword and colon.
    Span head;
    size_t parent = 0;
    size_t function = 0;  // the innermost
    std::vector<size_t> children;
};

// In the order of the source. The first stands for the whole file.
using Statements = std::vector<CodeStatement>;

// Deeper statements are not looked into.
constexpr size_t kMaxStatementDepth = 100;

Statements statements_of(const Code& code);

// The simple statements that do something, as numbers: no blocks and no declarations, since a
// program without one of those would hardly compile.
std::vector<size_t> droppable_statements(const Code& code, const Statements& statements);

// Where the first declared name stands, if the lexemes start with a type and a name.
std::optional<size_t> first_declared_name(const Code& code, Span span);

}  // namespace judge::syntax
