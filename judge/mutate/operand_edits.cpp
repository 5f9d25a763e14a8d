// Edits of an expression's variables and literals.

#include <algorithm>

#include "base/strings.hpp"
#include "mutate/editor.hpp"
#include "syntax/expressions.hpp"

namespace judge::mutate {
namespace {

constexpr size_t kMaxOtherLiterals = 10;
constexpr size_t kMaxOtherVariables = 16;

class OperandEditor {
public:
    OperandEditor(Editor& editor, const Part& part)
        : editor_(editor), code_(editor.code), part_(part) {
        for (const syntax::Variable* variable :
             syntax::variables_in_scope(editor.read.variables, part.span.begin)) {
            if (!variable->declarator.holds(part.span.begin)) {
                others_.push_back(variable);
            }
        }
        std::ranges::stable_sort(others_, {}, [&](const syntax::Variable* variable) {
            return std::max(variable->at, part.span.begin) -
                   std::min(variable->at, part.span.begin);
        });
        others_.resize(std::min(others_.size(), kMaxOtherVariables));
    }

    void add_at(size_t at) {
        if (code_.is(at, syntax::Lexeme::Kind::kNumber)) {
            add_for_number(at);
        } else if (code_[at].starts_with('\'') && !editor_.is_python()) {
            add_for_character(at);
        } else if (const syntax::Variable* variable = editor_.read.variable(at)) {
            add_for_variable(at, *variable);
        } else if (code_.is(at, syntax::Lexeme::Kind::kWord) &&
                   !code_.is(at - 1, {".", "->", "::"})) {
            add_for_name(at);
        }
    }

private:
    void replace(FaultKind kind, Rarity rarity, size_t at, std::string text) {
        editor_.add(kind, rarity, {editor_.replacing(at, std::move(text))});
    }

    bool is_index(size_t at) const {
        const std::optional<size_t> open = syntax::enclosing_bracket(code_, part_.span, at);
        return open && code_.is(*open, {"["}) && syntax::ends_operand(code_, *open - 1);
    }

    // The nearest first.
    template <typename Predicate>
    std::vector<std::string> literals_like(size_t at, Predicate is_like) const {
        std::vector<std::string> found;
        for (size_t away = 1; away < code_.size() && found.size() < kMaxOtherLiterals; ++away) {
            for (const size_t other : {at - away, at + away}) {
                if (is_like(other) && std::ranges::count(found, code_[other]) == 0) {
                    found.emplace_back(code_[other]);
                }
            }
        }
        return found;
    }

    void add_for_number(size_t at) {
        const FaultKind kind = is_index(at) ? FaultKind::kIndex : FaultKind::kConstant;
        const std::string text(code_[at]);
        for (const char* small : {"0", "1", "-1", "2"}) {
            replace(kind, Rarity::kFair, at, small);
        }
        // The first value of a least or a greatest, and a bound with a nought too few.
        if (code_.is(at - 1, {"="}) || code_.is(at - 2, {"="}) ||
            part_.role == Part::Role::kValue) {
            replace(kind, Rarity::kFair, at, "2000000000");
            replace(kind, Rarity::kFair, at, "-2000000000");
        }
        if (text.size() > 1 && text.ends_with('0') && !contains(text, ".")) {
            replace(kind, Rarity::kFair, at, text + "0");
            replace(kind, Rarity::kFair, at, text.substr(0, text.size() - 1));
        }
        if (text.ends_with(".0")) {
            replace(FaultKind::kType, Rarity::kFair, at, text.substr(0, text.size() - 2));
        }
        for (std::string& other : literals_like(
                 at, [&](size_t i) { return code_.is(i, syntax::Lexeme::Kind::kNumber); })) {
            replace(kind, Rarity::kRare, at, std::move(other));
        }
        for (const syntax::Variable* other : others_) {
            if (other->shape.empty()) {
                replace(kind, Rarity::kRare, at, other->name);
            } else if (other->shape.ends_with("[]") && !other->shape.ends_with("[][]") &&
                       code_.is(at - 1, {"="})) {
                replace(kind, Rarity::kRare, at, other->name + "[0]");
            }
        }
        // A digit where its character was meant.
        if (text.size() == 1 && syntax::binding_at(code_, at - 1) != syntax::Binding::kNone) {
            replace(FaultKind::kConstant, Rarity::kFair, at, "'" + text + "'");
        }
    }

    void add_for_character(size_t at) {
        const FaultKind kind =
            syntax::prints(code_, part_.span) ? FaultKind::kOutput : FaultKind::kConstant;
        const std::string_view text = code_[at];
        for (std::string& other :
             literals_like(at, [&](size_t i) { return code_[i].starts_with('\''); })) {
            replace(kind, Rarity::kFair, at, std::move(other));
        }
        for (const char* usual : {"' '", "'\\n'", "'\\0'", "'0'", "'a'", "'z'", "'A'", "'Z'"}) {
            replace(kind, Rarity::kRare, at, usual);
        }
        if (text.size() == 3 && is_digit(text[1])) {
            replace(kind, Rarity::kFair, at, std::string(1, text[1]));
        }
        if (!editor_.is_java()) {
            replace(kind, Rarity::kFair, at, "EOF");
        }
    }

    void add_for_variable(size_t at, const syntax::Variable& variable) {
        const syntax::Span operand = syntax::with_suffixes(code_, part_.span, at);
        const bool is_written = syntax::is_target(code_, operand);
        const FaultKind kind = is_index(at) ? FaultKind::kIndex : FaultKind::kVariable;
        for (const syntax::Variable* other : others_) {
            if (other->shape == variable.shape && !(is_written && other->is_constant)) {
                const bool is_alike = code_.text(other->type) == code_.text(variable.type);
                replace(kind, is_alike ? Rarity::kFair : Rarity::kRare, at, other->name);
            }
        }
        if (is_written) {
            return;
        }
        if (is_scanned(at)) {
            editor_.add(FaultKind::kFormat, Rarity::kUsual, {editor_.before(at, "&")});
            return;
        }
        const bool is_element = code_.is(operand.end - 1, {"]"}) ||
                                code_.is(operand.end - 3, {"size", "length"}) ||
                                code_.is(operand.end - 1, {"length", "first", "second"});
        if (operand.size() == 1 ? variable.shape.empty() : is_element) {
            add_offsets(operand);
        }
        if (operand.size() == 1 && variable.shape.empty()) {
            replace(kind, Rarity::kRemote, at, "0");
            replace(kind, Rarity::kRemote, at, "1");
        }
    }

    bool is_scanned(size_t at) const {
        const std::optional<size_t> open = syntax::enclosing_bracket(code_, part_.span, at);
        return open && code_.is(*open - 1, {"scanf"}) && code_.is(at - 1, {","});
    }

    // Calls and macros.
    void add_for_name(size_t at) {
        const std::string_view name = code_[at];
        const bool is_macro = !name.empty() && std::ranges::none_of(name, [](char c) {
            return c >= 'a' && c <= 'z';
        });
        if (code_.is(at, {"EOF"})) {
            replace(FaultKind::kConstant, Rarity::kFair, at, "'\\n'");
            replace(FaultKind::kConstant, Rarity::kFair, at, "'\\0'");
        } else if (is_macro && !code_.is(at + 1, {"("})) {
            add_offsets({at, at + 1});
            for (std::string& other : literals_like(at, [&](size_t i) {
                     return code_.is(i, syntax::Lexeme::Kind::kWord) && !code_.is(i + 1, {"("}) &&
                            std::ranges::none_of(code_[i],
                                                 [](char c) { return c >= 'a' && c <= 'z'; });
                 })) {
                replace(FaultKind::kConstant, Rarity::kFair, at, std::move(other));
            }
            for (const syntax::Variable* other : others_) {
                if (other->shape.empty()) {
                    replace(FaultKind::kVariable, Rarity::kFair, at, other->name);
                }
            }
        } else if (code_.is(at, {"strlen", "len", "sqrt", "int"}) && code_.is(at + 1, {"("})) {
            add_offsets({at, code_.next(at + 1)});
        }
        if (editor_.is_python() && code_.is(at, {"int", "float"})) {
            replace(FaultKind::kType, Rarity::kFair, at, name == "int" ? "float" : "int");
        }
        if (editor_.is_python() && code_.is(at, {"input"}) && code_.is(at + 1, {"("})) {
            editor_.add(FaultKind::kType, Rarity::kUsual,
                        {editor_.before(at, "int("), editor_.after(code_.partner(at + 1), ")")});
        }
    }

    void add_offsets(syntax::Span operand) {
        const bool is_in_index = is_index(operand.begin);
        const bool is_bound =
            syntax::binding_at(code_, operand.begin - 1) == syntax::Binding::kComparison ||
            (code_.is(operand.end, {")"}) && part_.role == Part::Role::kValue);
        const bool needs_parentheses =
            syntax::binding_at(code_, operand.end) == syntax::Binding::kProduct ||
            code_.is(operand.begin - 1, {"*", "/", "//", "%", "-", "!", ")"});
        const auto add = [&](Rarity rarity, const std::string& offset) {
            const std::string sum = code_.text(operand) + offset;
            editor_.add(is_in_index ? FaultKind::kIndex : FaultKind::kArithmetic, rarity,
                        {editor_.replacing(operand, needs_parentheses ? "(" + sum + ")" : sum)});
        };
        for (const char* offset : {" + 1", " - 1"}) {
            add(is_in_index || is_bound || code_.is(operand.begin, {"strlen", "len"})
                    ? Rarity::kFair
                    : Rarity::kRare,
                offset);
        }
        if (!editor_.is_python()) {
            add(Rarity::kRemote, " - '0'");
        }
        for (const syntax::Variable* other : others_) {
            if ((is_in_index || is_bound) && other->shape.empty()) {
                add(Rarity::kRemote, " + " + other->name);
                add(Rarity::kRemote, " - " + other->name);
            }
        }
    }

    Editor& editor_;
    const syntax::Code& code_;
    const Part& part_;
    std::vector<const syntax::Variable*> others_;  // the nearest first
};

}  // namespace

void add_operand_edits(Editor& editor, const Part& part) {
    OperandEditor operands(editor, part);
    for (size_t at = part.span.begin; at < part.span.end; ++at) {
        operands.add_at(at);
    }
}

}  // namespace judge::mutate
