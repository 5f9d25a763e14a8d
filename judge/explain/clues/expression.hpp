#pragma once

// The plain expressions that the languages share, as trees. A trace tells what a line wrote. What
// it read and compared is worked out from these.

#include "explain/trace/trace.hpp"
#include "syntax/code.hpp"

namespace judge::explain::clues {

struct Expression {
    enum class Kind {
        kUnknown,  // it may do anything
        kLiteral,
        kName,
        kIndex,
        kMember,
        kCall,    // its first operand is what is called
        kUnary,   // "-" or "!"
        kBinary,  // with C's signs for Python's "and" and "or"
        kItems,   // a tuple "(" or a list "["
    };

    Kind kind = Kind::kUnknown;
    syntax::Span span;
    std::string word;  // the name or the sign
    Value literal;
    std::vector<Expression> operands;

    // The variable that an index or a member is of. Empty for anything else.
    std::string_view root() const;
};

Expression expression_of(const syntax::Code& code, syntax::Span span);

}  // namespace judge::explain::clues
