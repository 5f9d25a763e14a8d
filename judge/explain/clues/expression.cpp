#include "explain/clues/expression.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "syntax/expressions.hpp"

namespace judge::explain::clues {
namespace {

using syntax::Binding;
using syntax::Span;

// It also bounds the depth of the tree.
constexpr size_t kLongestExpression = 200;

class ExpressionReader {
public:
    explicit ExpressionReader(const syntax::Code& code)
        : code_(code), is_python_(code.dialect() == syntax::CodeDialect::kPython) {}

    Expression read(Span span) const {
        if (span.empty() || span.size() > kLongestExpression ||
            code_.find(span, {"?", ":", "if", "for", "lambda", "new"}) != span.end) {
            return {.span = span};
        }
        if (code_.find(span, {","}) != span.end) {
            return is_python_ ? items(span, span, "(") : Expression{.span = span};
        }
        const auto [sign, binding] = loosest_sign(span);
        if (code_.is(span.begin, {"not"}) && (sign == span.end || binding > Binding::kAnd)) {
            return unary(span, "!");
        }
        if (sign != span.end) {
            return binary(span, sign, binding);
        }
        if (code_.is(span.begin, {"-", "!"})) {
            return unary(span, code_[span.begin]);
        }
        return with_suffixes(span);
    }

private:
    using enum Expression::Kind;

    Binding binding_at(size_t at) const {
        const bool is_test = is_python_ && (code_.is(at, {"is"}) ||
                                            (code_.is(at, {"in"}) && !code_.is(at - 1, {"not"})) ||
                                            (code_.is(at, {"not"}) && code_.is(at + 1, {"in"})));
        return is_test ? Binding::kComparison : syntax::binding_at(code_, at);
    }

    // The last of those that bind least.
    std::pair<size_t, Binding> loosest_sign(Span span) const {
        std::pair loosest(span.end, Binding::kProduct);
        for (size_t at = code_.next(span.begin); at < span.end; at = code_.next(at)) {
            if (const Binding binding = binding_at(at);
                binding != Binding::kNone && binding <= loosest.second) {
                loosest = {at, binding};
            }
        }
        return loosest;
    }

    Expression unary(Span span, std::string_view sign) const {
        return {kUnary, span, std::string(sign), {}, {read({span.begin + 1, span.end})}};
    }

    Expression binary(Span span, size_t sign, Binding binding) const {
        if (binding == Binding::kAssignment || binding == Binding::kBits ||
            binding == Binding::kShift) {
            return {.span = span};
        }
        const bool is_two_words =
            code_.is(sign, {"not"}) || code_.text({sign, sign + 2}) == "is not";
        const size_t right = sign + (is_two_words ? 2 : 1);
        const std::string word = binding == Binding::kAnd  ? "&&"
                                 : binding == Binding::kOr ? "||"
                                                           : code_.one_line({sign, right});
        Expression left = read({span.begin, sign});
        const auto [earlier, its_binding] = loosest_sign({span.begin, sign});
        if (binding != Binding::kComparison || earlier == sign || its_binding != binding) {
            return {kBinary, span, word, {}, {std::move(left), read({right, span.end})}};
        }
        // Only Python chains its comparisons.
        return is_python_
                   ? Expression{kBinary, span, "&&", {}, {left, read({earlier + 1, span.end})}}
                   : Expression{.span = span};
    }

    Expression items(Span whole, Span inside, std::string_view bracket) const {
        Expression list{kItems, whole, std::string(bracket)};
        for (const Span item : code_.split(inside, ",")) {
            if (!item.empty()) {
                list.operands.push_back(read(item));
            }
        }
        return list;
    }

    Expression literal(size_t at) const {
        const std::string_view text = code_[at];
        const auto of = [&](Value::Kind kind, std::string_view value) {
            return Expression{kLiteral, {at, at + 1}, "", {kind, std::string(value)}};
        };
        if (code_.is(at, {"true", "True", "false", "False"})) {
            return of(Value::Kind::kTruth, to_lower(text));
        }
        if (code_.is(at, {"None", "null", "NULL", "nullptr"})) {
            return of(Value::Kind::kNull, "");
        }
        if (text.find_first_not_of("0123456789.") == std::string_view::npos &&
            is_digit(text.front()) && (text.size() == 1 || text[0] != '0' || text[1] == '.')) {
            return of(Value::Kind::kNumber, text);
        }
        if (text.size() >= 2 && contains("'\"", text.substr(0, 1)) &&
            text.find_first_of("\\'\"", 1) == text.size() - 1) {
            return of(text[0] == '\'' && !is_python_ ? Value::Kind::kCharacter : Value::Kind::kText,
                      text.substr(1, text.size() - 2));
        }
        return {code_.is(at, syntax::Lexeme::Kind::kWord) ? kName : kUnknown,
                {at, at + 1},
                std::string(text)};
    }

    Expression with_suffixes(Span span) const {
        const size_t last = span.end - 1;
        const size_t open = code_.partner(last);
        if (span.size() == 1) {
            return literal(last);
        }
        if (open == span.begin && code_.is(open, {"("}) && span.size() > 2) {
            return read(code_.inside(open));
        }
        if (open == span.begin && is_python_ && code_.is(open, {"(", "["}) &&
            code_.find(code_.inside(open), {"for"}) == last) {
            return items(span, code_.inside(open), code_[open]);
        }
        if (open > span.begin && open < last && code_.is(open, {"["})) {
            return {kIndex, span, "", {}, {read({span.begin, open}), read(code_.inside(open))}};
        }
        if (open > span.begin && open < last && code_.is(open, {"("})) {
            Expression call = items(span, code_.inside(open), code_[open - 1]);
            call.kind = kCall;
            call.operands.insert(call.operands.begin(), read({span.begin, open}));
            return call;
        }
        if (span.size() > 2 && code_.is(last - 1, {".", "->", "::"})) {
            return {kMember, span, std::string(code_[last]), {}, {read({span.begin, last - 1})}};
        }
        return {.span = span};
    }

    const syntax::Code& code_;
    bool is_python_;
};

}  // namespace

std::string_view Expression::root() const {
    if (kind == Kind::kIndex || kind == Kind::kMember) {
        return operands.front().root();
    }
    return kind == Kind::kName ? std::string_view(word) : std::string_view();
}

Expression expression_of(const syntax::Code& code, syntax::Span span) {
    return ExpressionReader(code).read(span);
}

}  // namespace judge::explain::clues
