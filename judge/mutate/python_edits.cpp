// Edits of slips that a compiler would catch, and that Python lets run.

#include <algorithm>

#include "base/strings.hpp"
#include "mutate/editor.hpp"
#include "syntax/expressions.hpp"

namespace judge::mutate {
namespace {

constexpr size_t kMaxNamesTried = 10;
constexpr size_t kMaxLexemesInPythonPart = 120;

class PythonEditor {
public:
    explicit PythonEditor(Editor& editor)
        : editor_(editor), code_(editor.code), read_(editor.read) {
        for (size_t at = 0; at < code_.size(); ++at) {
            if (code_.is(at, {"def", "class"})) {
                defined_.emplace_back(code_[at + 1]);
            }
        }
    }

    void add_for(const Part& part) {
        if (part.role == Part::Role::kGap) {
            add_for_gap(part);
            return;
        }
        if (part.role == Part::Role::kStatement) {
            add_for_result(part);
            add_for_assignment(part.span);
        }
        if (part.role == Part::Role::kValue && part.span.size() == 1) {
            replace(FaultKind::kVariable, Rarity::kFair, part.span, code_.text(part.span) + "[:]");
        }
        for (size_t at = part.span.begin; at < part.span.end; ++at) {
            if (code_.is(at - 1, {"."})) {
                add_for_member(at);
            } else if (code_.is(at, syntax::Lexeme::Kind::kWord)) {
                add_for_name(part, at);
            } else if (code_.is(at, {"(", "["}) && code_.partner(at) > at) {
                add_for_bracket(at);
            }
        }
    }

private:
    void replace(FaultKind kind, Rarity rarity, syntax::Span span, std::string text) {
        editor_.add(kind, rarity, {editor_.replacing(span, std::move(text))});
    }

    // The latest first.
    std::vector<const syntax::Variable*> variables_at(size_t at) const {
        std::vector<const syntax::Variable*> all = syntax::variables_in_scope(read_.variables, at);
        std::erase_if(all, [&](const syntax::Variable* variable) { return variable->at > at; });
        std::ranges::sort(all, std::greater(), &syntax::Variable::at);
        all.resize(std::min(all.size(), kMaxNamesTried));
        return all;
    }

    bool is_parameter(const syntax::Variable& variable) const {
        return code_.is(variable.scope.begin, {"def"}) &&
               code_.inside(variable.scope.begin + 2).holds(variable.at);
    }

    std::vector<std::string> results_at(size_t at) const {
        std::vector<std::string> all{"0", "-1", "True", "False", "[]", "()", "''"};
        for (const syntax::Variable* variable : variables_at(at)) {
            all.push_back(variable->name);
            if (is_parameter(*variable)) {
                all.push_back("len(" + variable->name + ")");
            }
        }
        return all;
    }

    // A function that ends with no result, or has none for an empty argument.
    void add_for_gap(const Part& gap) {
        const syntax::CodeStatement& body = read_.statements[gap.statement];
        const syntax::CodeStatement& function = read_.statements[body.parent];
        if (function.kind != syntax::CodeStatement::Kind::kFunction) {
            return;
        }
        if (gap.span.begin == body.span.end) {
            for (const std::string& result : results_at(gap.span.begin - 1)) {
                editor_.add(FaultKind::kJump, Rarity::kFair,
                            {editor_.inserting(gap, "return " + result)});
            }
        }
        if (gap.span.begin != body.span.begin) {
            return;
        }
        for (const syntax::Variable* variable : variables_at(gap.span.begin)) {
            for (const std::string& result :
                 std::vector<std::string>{"0", "False", "True", "[]", variable->name}) {
                if (is_parameter(*variable)) {
                    editor_.add(FaultKind::kMissing, Rarity::kRare,
                                {editor_.inserting(
                                    gap, "if not " + variable->name + ": return " + result)});
                }
            }
        }
    }

    // A result that is printed, thrown away, or of the wrong type.
    void add_for_result(const Part& part) {
        const syntax::Span span = part.span;
        const syntax::Span value{span.begin + 1, span.end};
        const bool is_in_function = code_.is(read_.surroundings(part).begin, {"def"});
        if (code_.is(span.begin, {"return"})) {
            if (value.empty() || (value.size() == 1 && code_.is(value.begin, {"None"}))) {
                for (const std::string& result : results_at(span.begin)) {
                    replace(FaultKind::kJump, Rarity::kFair, span, "return " + result);
                }
                return;
            }
            for (const std::string type : {"list", "tuple"}) {
                replace(FaultKind::kJump, Rarity::kRare, value,
                        type + "(" + code_.text(value) + ")");
            }
            add_for_method_in_place(span, value, "return ");
        } else if (code_.is(span.end - 1, {")"}) &&
                   syntax::with_suffixes(code_, span, span.begin).end == span.end) {
            const std::string call = code_.text(code_.is(span.begin, {"print"}) ? value : span);
            if (is_in_function) {
                replace(FaultKind::kJump, Rarity::kFair, span, "return " + call);
            }
            const size_t subject = span.begin + (code_.is(span.begin + 1, {"("}) ? 2 : 0);
            if (read_.variable(subject) != nullptr && !code_.is(span.begin, {"print"})) {
                replace(FaultKind::kVariable, Rarity::kFair, span,
                        std::string(code_[subject]) + " = " + call);
            }
        }
    }

    // `a.sort()` changes the list, and gives None.
    void add_for_method_in_place(syntax::Span span, syntax::Span value, const std::string& lead) {
        if (code_.is(value.begin + 1, {"."}) &&
            code_.is(value.begin + 2, {"append", "extend", "insert", "remove", "sort", "reverse",
                                       "add", "update"})) {
            replace(FaultKind::kVariable, Rarity::kUsual, span,
                    code_.text(value) + "; " + lead + std::string(code_[value.begin]));
        }
    }

    void add_for_assignment(syntax::Span span) {
        const size_t sign = code_.find(span, {"=", "+="});
        const syntax::Span value{sign + 1, span.end};
        if (value.empty() || sign == span.begin) {
            return;
        }
        const std::string text = code_.text(value);
        if (code_.is(sign, {"+="})) {
            replace(FaultKind::kArithmetic, Rarity::kFair, value, "[" + text + "]");
            replace(FaultKind::kArithmetic, Rarity::kFair, value, "(" + text + ",)");
            return;
        }
        add_for_method_in_place(span, value, code_.text({span.begin, value.begin}) + " ");
        if (value.size() == 1 && read_.variable(value.begin) != nullptr) {
            replace(FaultKind::kVariable, Rarity::kFair, value, text + ".copy()");
        }
    }

    bool is_known_word(size_t at) const {
        return code_.is(at, {"True",     "False",  "None",  "and",   "or",     "not",     "in",
                             "is",       "if",     "else",  "for",   "lambda", "return",  "pass",
                             "continue", "break",  "del",   "raise", "assert", "yield",   "global",
                             "nonlocal", "int",    "float", "str",   "list",   "tuple",   "len",
                             "self",     "import", "from",  "as",    "await",  "__name__"}) ||
               std::ranges::count(defined_, code_[at]) != 0;
    }

    void add_for_name(const Part& part, size_t at) {
        const std::string_view name = code_[at];
        if (read_.variable(at) != nullptr || code_.is(at + 1, {"="}) ||
            code_.is(at + 1, syntax::Lexeme::Kind::kString)) {
            return;
        }
        if (code_.is(at + 1, {"("})) {
            add_for_call(at);
            return;
        }
        if (is_known_word(at)) {
            return;
        }
        // Nothing here defines it. It is renamed throughout its function.
        std::vector<std::string> others;
        for (const std::string constant : {"True", "False", "None"}) {
            if (to_lower(constant) == to_lower(name)) {
                others.push_back(constant);
            }
        }
        for (const syntax::Variable* variable : variables_at(at)) {
            others.push_back(variable->name);
        }
        const syntax::Span function = read_.surroundings(part);
        std::vector<size_t> uses;
        for (size_t use = function.begin; use < function.end; ++use) {
            if (code_[use] == name && !code_.is(use - 1, {"."})) {
                uses.push_back(use);
            }
        }
        for (size_t i = 0; i < others.size() && !uses.empty() && uses.front() == at; ++i) {
            std::vector<Patch> patches;
            patches.reserve(uses.size());
            for (const size_t use : uses) {
                patches.push_back(editor_.replacing(use, others[i]));
            }
            editor_.add(FaultKind::kVariable, Rarity::kFair, std::move(patches));
        }
    }

    void add_for_call(size_t at) {
        if (code_.is(at, {"sorted"})) {
            add_reversal(at + 1);
        }
        // One of the program's own functions for another, or for a misspelt one.
        const auto is_like = [&](const std::string& other) {
            return std::ranges::count(defined_, code_[at]) != 0 ||
                   other.starts_with(code_[at].substr(0, 4));
        };
        for (size_t i = 0; i < std::min(defined_.size(), kMaxNamesTried); ++i) {
            if (is_like(defined_[i])) {
                replace(FaultKind::kVariable, Rarity::kRare, {at, at + 1}, defined_[i]);
            }
        }
    }

    void add_reversal(size_t open) {
        const syntax::Span inside = code_.inside(open);
        if (code_.partner(open) > open && code_.find(inside, {"reverse"}) == inside.end) {
            editor_.add(
                FaultKind::kComparison, Rarity::kFair,
                {editor_.before(inside.end, inside.empty() ? "reverse=True" : ", reverse=True")});
        }
    }

    void add_for_member(size_t at) {
        if (!code_.is(at + 1, {"(", "[", "="}) &&
            code_.is(at, {"copy", "sort", "reverse", "pop", "split", "strip", "lower", "upper",
                          "keys", "values", "items", "isdigit", "isalpha"})) {
            editor_.add(FaultKind::kVariable, Rarity::kUsual, {editor_.after(at, "()")});
        } else if (code_.is(at, {"sort"}) && code_.is(at + 1, {"("})) {
            add_reversal(at + 1);
        }
    }

    // A call for an index, a list for a tuple, and the other way round.
    void add_for_bracket(size_t open) {
        const bool is_round = code_.is(open, {"("});
        const bool follows_operand = syntax::ends_operand(code_, open - 1);
        const bool is_odd = follows_operand && (read_.variable(open - 1) != nullptr) == is_round &&
                            code_.is(open - 1, syntax::Lexeme::Kind::kWord);
        const syntax::Span inside = code_.inside(open);
        if (is_odd ||
            (!follows_operand && (inside.empty() || code_.find(inside, {","}) != inside.end))) {
            editor_.add(is_odd ? FaultKind::kIndex : FaultKind::kConstant, Rarity::kFair,
                        {editor_.replacing(open, is_round ? "[" : "("),
                         editor_.replacing(inside.end, is_round ? "]" : ")")});
        }
        // `a == []` is false of an empty tuple.
        if (inside.empty() && code_.is(open - 1, {"=="}) && read_.variable(open - 2) != nullptr) {
            replace(FaultKind::kComparison, Rarity::kFair, {open - 2, inside.end + 1},
                    "(not " + std::string(code_[open - 2]) + ")");
        }
    }

    Editor& editor_;
    const syntax::Code& code_;
    const ReadCode& read_;
    std::vector<std::string> defined_;  // functions and classes
};

}  // namespace

void add_python_edits(Editor& editor) {
    if (!editor.is_python()) {
        return;
    }
    PythonEditor python(editor);
    for (const Part& part : editor.read.parts) {
        if (part.span.size() <= kMaxLexemesInPythonPart) {
            python.add_for(part);
        }
    }
}

}  // namespace judge::mutate
