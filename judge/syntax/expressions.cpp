#include "syntax/expressions.hpp"

namespace judge::syntax {
namespace {

bool is_expression_keyword(const Code& code, size_t at) {
    return code.is(at, {"return", "else", "if", "elif", "while", "for", "in", "and", "or", "not",
                        "is", "case", "throw", "lambda", "yield"});
}

bool stops_operand(const Code& code, size_t at, Binding binding) {
    const Binding other = binding_at(code, at);
    if (other != Binding::kNone) {
        return other <= binding;
    }
    const bool is_negation = code.is(at, {"not"}) && binding <= Binding::kAnd;
    return code.is(at, {",", ";", "?", ":"}) || (is_expression_keyword(code, at) && !is_negation);
}

}  // namespace

bool ends_operand(const Code& code, size_t at) {
    using enum Lexeme::Kind;
    return (code.is(at, kWord) && !is_expression_keyword(code, at)) || code.is(at, kNumber) ||
           code.is(at, kString) || code.is(at, {")", "]"}) ||
           (code.is(at, {"++", "--"}) && (code.is(at - 1, kWord) || code.is(at - 1, {")", "]"})));
}

Binding binding_at(const Code& code, size_t at) {
    using enum Binding;
    if (!ends_operand(code, at - 1) || code.is(at, Lexeme::Kind::kTemplateBracket)) {
        return kNone;
    }
    const std::pair<Binding, bool> kinds[] = {
        {kProduct, code.is(at, {"*", "/", "%", "//", "**"})},
        {kSum, code.is(at, {"+", "-"})},
        {kShift, code.is(at, {"<<", ">>", ">>>"})},
        {kComparison, code.is(at, {"<", "<=", ">", ">=", "==", "!="})},
        {kBits, code.is(at, {"&", "|", "^"})},
        {kAnd, code.is(at, {"&&", "and"})},
        {kOr, code.is(at, {"||", "or"})},
        {kAssignment, code.is(at, Lexeme::Kind::kSymbol) && code[at].ends_with('=')}};
    for (const auto& [binding, is_it] : kinds) {
        if (is_it) {
            return binding;
        }
    }
    return kNone;
}

Span left_operand(const Code& code, Span part, size_t operator_at) {
    const Binding binding = binding_at(code, operator_at);
    size_t begin = operator_at;
    while (begin > part.begin && code.partner(begin - 1) < begin &&
           !stops_operand(code, begin - 1, binding)) {
        begin = code.partner(begin - 1);
    }
    return {std::max(begin, part.begin), operator_at};
}

Span right_operand(const Code& code, Span part, size_t operator_at) {
    const Binding binding = binding_at(code, operator_at);
    size_t end = operator_at + 1;
    while (end < part.end && code.partner(end) >= end && !stops_operand(code, end, binding)) {
        end = code.next(end);
    }
    return {operator_at + 1, std::min(end, part.end)};
}

Span with_suffixes(const Code& code, Span part, size_t at) {
    size_t end = at + 1;
    while (end < part.end) {
        if (code.is(end, {"(", "["})) {
            end = code.next(end);
        } else if (code.is(end, {".", "->", "::"}) && code.is(end + 1, Lexeme::Kind::kWord)) {
            end += 2;
        } else {
            break;
        }
    }
    return {at, std::min(end, part.end)};
}

bool is_target(const Code& code, Span operand) {
    const size_t before = operand.begin - 1;
    return binding_at(code, operand.end) == Binding::kAssignment ||
           code.is(operand.end, {"++", "--"}) || code.is(before, {"++", "--"}) ||
           (code.is(before, {"&"}) && binding_at(code, before) == Binding::kNone) ||
           (code.is(before, {">>"}) && code.dialect() == CodeDialect::kCpp);
}

std::optional<size_t> enclosing_bracket(const Code& code, Span part, size_t at) {
    while (at > part.begin) {
        --at;
        if (code.partner(at) > at) {
            return at;
        }
        at = code.partner(at);
    }
    return std::nullopt;
}

bool prints(const Code& code, Span part) {
    for (size_t at = part.begin; at < part.end; ++at) {
        if (code.is(at, {"stderr", "cerr", "clog", "err"})) {
            return false;
        }
    }
    for (size_t at = part.begin; at < part.end; ++at) {
        // Python's input() prints its argument.
        if (code.is(at, {"printf", "fprintf", "puts", "fputs", "putchar", "putc", "cout", "print",
                         "println", "write", "input"}) &&
            code.is(at + 1, {"(", "<<"})) {
            return true;
        }
    }
    return false;
}

}  // namespace judge::syntax
