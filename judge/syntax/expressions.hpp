#pragma once

// The extent of operands, within the span of one part.

#include "syntax/code.hpp"

namespace judge::syntax {

// How tightly a binary operator binds. The order is that of C.
enum class Binding { kNone, kAssignment, kOr, kAnd, kBits, kComparison, kShift, kSum, kProduct };

// Whether an operand ends with this lexeme.
bool ends_operand(const Code& code, size_t at);
// kNone for all but a binary operator.
Binding binding_at(const Code& code, size_t at);

Span left_operand(const Code& code, Span part, size_t operator_at);
Span right_operand(const Code& code, Span part, size_t operator_at);

// A name or a literal, with the indices, calls and members that follow it.
Span with_suffixes(const Code& code, Span part, size_t at);

// Whether it is assigned to, or has its address taken.
bool is_target(const Code& code, Span operand);

// The bracket that encloses the lexeme, if that lies in the part.
std::optional<size_t> enclosing_bracket(const Code& code, Span part, size_t at);

// Whether the part writes to the output.
bool prints(const Code& code, Span part);

}  // namespace judge::syntax
