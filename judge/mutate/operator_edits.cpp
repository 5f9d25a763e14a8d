// Edits of an expression's operators and of the order of its operands.

#include "base/strings.hpp"
#include "mutate/editor.hpp"
#include "mutate/swaps.hpp"
#include "syntax/expressions.hpp"

namespace judge::mutate {
namespace {

class OperatorEditor {
public:
    OperatorEditor(Editor& editor, const Part& part)
        : editor_(editor), code_(editor.code), part_(part) {}

    void add_at(size_t at) {
        const syntax::Binding binding = syntax::binding_at(code_, at);
        if (at > part_.span.begin && binding != syntax::Binding::kNone) {
            add_swaps(at);
            add_around_binary(at, binding);
        } else if (!code_.is(at, {"*", "&", "**", "<", ">"})) {
            add_swaps(at);
            add_around_other(at);
        }
    }

private:
    // It spares builds that would only fail.
    bool can_stand(size_t at, const std::string& text) const {
        if (text == "//" || text == "**" || text == "//=") {
            return editor_.is_python();
        }
        // A compiler that cannot parse one edit goes on to blame many others.
        if (code_.is(at + 1, {"{"}) ||
            (code_.is(at, {"+", "-"}) && !syntax::ends_operand(code_, at - 1))) {
            return false;
        }
        if (text == "println" || text == "nextLine") {
            return editor_.is_java();
        }
        if (text == "=" && code_.is(at, {"=="})) {
            return part_.role == Part::Role::kStatement &&
                   syntax::left_operand(code_, part_.span, at).begin == part_.span.begin;
        }
        if (text == "==" && code_.is(at, {"="})) {
            return part_.role == Part::Role::kCondition;
        }
        return !code_.is(at, syntax::Lexeme::Kind::kWord) || code_.is(at + 1, {"("}) ||
               code_.is(at - 1, {".", "->"});
    }

    // GCC blames only the first use of an unknown name, and the linker blames no line. So a few
    // such edits would spoil a whole build.
    bool is_declared(size_t at, const std::string& text) const {
        return editor_.read.variable(at) == nullptr &&
               (code_.dialect() != syntax::CodeDialect::kC || !code_.is(at, {"min", "max"}) ||
                contains(code_.source(), text + "("));
    }

    void add_swaps(size_t at) {
        const bool is_jump = code_.is(at, {"break", "continue"});
        for (Swap& swap : swaps_at(code_, at)) {
            if (!is_declared(at, swap.to)) {
                continue;
            }
            editor_.add(is_jump ? FaultKind::kJump : swap.kind, Rarity::kUsual,
                        {editor_.replacing(at, swap.to)});
            add_for_all_alike(at, swap);
        }
        for (Swap& swap : mix_ups_of(code_[at])) {
            if (can_stand(at, swap.to)) {
                const bool is_famous = swap.to == "==" && code_.is(at, {"="});
                editor_.add(swap.kind, is_famous ? Rarity::kUsual : Rarity::kFair,
                            {editor_.replacing(at, std::move(swap.to))});
            }
        }
    }

    // One wrong idea of a bound is made for rows and columns alike.
    void add_for_all_alike(size_t at, const Swap& swap) {
        std::vector<Patch> patches;
        for (size_t other = part_.span.begin; other < part_.span.end; ++other) {
            if (code_[other] == code_[at] &&
                syntax::binding_at(code_, other) == syntax::binding_at(code_, at)) {
                patches.push_back(editor_.replacing(other, swap.to));
            }
        }
        if (patches.size() > 1 && !code_.is(at, syntax::Lexeme::Kind::kWord)) {
            editor_.add(swap.kind, Rarity::kUsual, std::move(patches));
        }
    }

    void exchange(FaultKind kind, Rarity rarity, syntax::Span left, syntax::Span right) {
        editor_.add(kind, rarity,
                    {editor_.replacing(left, code_.text(right)),
                     editor_.replacing(right, code_.text(left))});
    }

    void enclose(FaultKind kind, syntax::Span span) {
        editor_.add(kind, Rarity::kFair,
                    {editor_.before(span.begin, "("), editor_.after(span.end - 1, ")")});
    }

    void add_around_binary(size_t at, syntax::Binding binding) {
        const syntax::Span left = syntax::left_operand(code_, part_.span, at);
        const syntax::Span right = syntax::right_operand(code_, part_.span, at);
        if (left.empty() || right.empty()) {
            return;
        }
        const bool is_logic = binding == syntax::Binding::kAnd || binding == syntax::Binding::kOr;
        const FaultKind kind = is_logic ? FaultKind::kLogic : FaultKind::kArithmetic;
        if (is_logic || binding >= syntax::Binding::kSum) {
            const bool is_one = right.size() == 1 && code_.is(right.begin, {"1"});
            editor_.add(kind, is_one ? Rarity::kUsual : Rarity::kFair,
                        {editor_.replacing({left.begin, right.end}, code_.text(left))});
            editor_.add(kind, Rarity::kFair,
                        {editor_.replacing({left.begin, right.end}, code_.text(right))});
        }
        if (code_.is(at, {"-", "/", "//", "%", "&&", "and"})) {
            exchange(kind, Rarity::kFair, left, right);
        } else if (code_.is(at, {"="}) &&
                   syntax::with_suffixes(code_, right, right.begin).end == right.end &&
                   editor_.read.variable(right.begin) != nullptr) {
            exchange(FaultKind::kVariable, Rarity::kFair, left, right);
        } else if (code_.is(at, {">>", "<<"}) && code_.is(right.end, {code_[at]})) {
            exchange(FaultKind::kVariable, Rarity::kFair, right,
                     syntax::right_operand(code_, part_.span, right.end));
        }
        add_parentheses(at, kind, left, right);
        add_widening(at, left, right);
    }

    // Round the operator and the nearest piece of an operand that binds more tightly.
    void add_parentheses(size_t at, FaultKind kind, syntax::Span left, syntax::Span right) {
        for (size_t inner = right.begin + 1; inner < right.end; inner = code_.next(inner)) {
            if (syntax::binding_at(code_, inner) != syntax::Binding::kNone &&
                (!code_.is(at, {"="}) || part_.role == Part::Role::kCondition) &&
                syntax::binding_at(code_, at) != syntax::Binding::kShift) {
                size_t begin = left.begin;
                enclose(kind, {begin, inner});
                while (begin > part_.span.begin &&
                       syntax::binding_at(code_, begin - 1) == syntax::binding_at(code_, at)) {
                    begin = syntax::left_operand(code_, part_.span, begin - 1).begin;
                }
                enclose(kind, {begin, inner});
                break;
            }
        }
        if (syntax::binding_at(code_, at) == syntax::Binding::kAssignment ||
            syntax::binding_at(code_, at) == syntax::Binding::kShift) {
            return;
        }
        if (left.begin > part_.span.begin && code_.is(left.begin - 1, {"-", "/", "//", "%"})) {
            enclose(kind, {left.begin, right.end});
        }
        for (size_t inner = left.begin; inner < left.end; inner = code_.next(inner)) {
            if (inner > left.begin && syntax::binding_at(code_, inner) != syntax::Binding::kNone &&
                syntax::binding_at(code_, at) != syntax::Binding::kComparison) {
                enclose(kind, {inner + 1, right.end});
            }
        }
    }

    // Whole numbers where fractions were meant, and the other way; 32 bits where 64 are needed.
    void add_widening(size_t at, syntax::Span left, syntax::Span right) {
        if (editor_.is_python()) {
            return;
        }
        const std::string wide = editor_.is_java() ? "(long) " : "(long long) ";
        if (code_.is(at, {"/"})) {
            editor_.add(FaultKind::kType, Rarity::kUsual,
                        {editor_.before(right.begin, "(double) ")});
        } else if (code_.is(at, {"*", "+"}) && !code_[left.begin].starts_with('"')) {
            editor_.add(FaultKind::kType, Rarity::kFair, {editor_.before(left.begin, wide)});
        } else if (code_.is(at, {"<<"}) && code_.is(left.begin, {"1"})) {
            editor_.add(FaultKind::kType, Rarity::kUsual, {editor_.before(left.begin, wide)});
        } else if (code_.is(at, {"==", "!="}) && editor_.is_java()) {
            const std::string call =
                "java.util.Objects.equals(" + code_.text(left) + ", " + code_.text(right) + ")";
            editor_.add(FaultKind::kComparison, Rarity::kFair,
                        {editor_.replacing({left.begin, right.end},
                                           (code_.is(at, {"!="}) ? "!" : "") + call)});
        }
    }

    void add_around_other(size_t at) {
        if (code_.is(at, {"["}) && code_.is(code_.next(at), {"["}) &&
            syntax::ends_operand(code_, at - 1)) {
            if (!code_.inside(at).empty() && !code_.inside(code_.next(at)).empty()) {
                exchange(FaultKind::kIndex, Rarity::kUsual, code_.inside(at),
                         code_.inside(code_.next(at)));
            }
        }
        if (code_.is(at, {"(", "{", "["})) {
            const std::vector<syntax::Span> items = code_.split(code_.inside(at), ",");
            for (size_t i = 0; i + 1 < items.size(); ++i) {
                if (!items[i].empty() && !items[i + 1].empty() &&
                    !code_[items[i].begin].starts_with('"')) {
                    exchange(FaultKind::kVariable, Rarity::kFair, items[i], items[i + 1]);
                }
            }
        }
        if (code_.is(at, {"++", "--"}) && !editor_.is_python() && part_.span.size() > 3) {
            const bool is_after = syntax::ends_operand(code_, at - 1);
            const size_t name = is_after ? at - 1 : at + 1;
            if (editor_.read.variable(name) != nullptr && !code_.is(name + 1, {"[", "."})) {
                exchange(FaultKind::kArithmetic, Rarity::kFair,
                         {std::min(at, name), std::min(at, name) + 1},
                         {std::max(at, name), std::max(at, name) + 1});
                editor_.add(FaultKind::kArithmetic, Rarity::kFair, {editor_.replacing(at, "")});
            }
        }
        if (code_.is(at, {"-"})) {
            editor_.add(FaultKind::kArithmetic, Rarity::kFair, {editor_.replacing(at, "")});
        }
    }

    Editor& editor_;
    const syntax::Code& code_;
    const Part& part_;
};

}  // namespace

void add_operator_edits(Editor& editor, const Part& part) {
    OperatorEditor operators(editor, part);
    for (size_t at = part.span.begin; at < part.span.end; ++at) {
        operators.add_at(at);
    }
}

}  // namespace judge::mutate
