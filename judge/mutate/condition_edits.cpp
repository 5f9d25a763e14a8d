// Edits that add a test: to a condition, or in front of a statement.

#include <algorithm>

#include "mutate/editor.hpp"
#include "syntax/expressions.hpp"

namespace judge::mutate {
namespace {

constexpr size_t kMaxBorrowedTests = 8;
constexpr size_t kMaxGuardVariables = 6;

class TestFinder {
public:
    TestFinder(const Editor& editor, const Part& part)
        : editor_(editor), code_(editor.code), part_(part) {}

    // Comparisons that the function makes elsewhere, and their opposites.
    void borrow() {
        std::vector<const Part*> near;
        for (const Part& other : editor_.read.parts) {
            if (other.role == Part::Role::kCondition && &other != &part_ &&
                editor_.read.surroundings(part_).holds(other.span.begin)) {
                near.push_back(&other);
            }
        }
        std::ranges::stable_sort(near, {},
                                 [&](const Part* other) { return std::abs(other - &part_); });
        for (const Part* other : near) {
            for (size_t at = other->span.begin + 1; at < other->span.end; ++at) {
                if (syntax::binding_at(code_, at) == syntax::Binding::kComparison &&
                    tests_.size() < 2 * kMaxBorrowedTests) {
                    borrow_comparison(syntax::left_operand(code_, other->span, at), at,
                                      syntax::right_operand(code_, other->span, at));
                }
            }
        }
    }

    // The edges of what the part itself compares or indexes by.
    void try_edges() {
        for (size_t at = part_.span.begin; at < part_.span.end; ++at) {
            const syntax::Variable* variable = editor_.read.variable(at);
            const syntax::Span operand = syntax::with_suffixes(code_, part_.span, at);
            if (variable == nullptr || (operand.size() == 1 ? !variable->shape.empty()
                                                            : !code_.is(operand.end - 1, {"]"}))) {
                continue;
            }
            const std::string text = code_.one_line(operand);
            if (compares_characters() && !editor_.is_python()) {
                for (const char* edge : {"' '", "'\\n'", "'\\0'", "'0'", "-1"}) {
                    keep(text + " != " + edge);
                    keep(text + " == " + edge);
                }
            } else {
                for (const char* edge :
                     {" > 0", " >= 0", " < 0", " == 0", " != 0", " > 1", " == 1"}) {
                    keep(text + edge);
                }
            }
        }
    }

    // Counters and flags nearby.
    void try_flags() {
        std::vector<const syntax::Variable*> near =
            syntax::variables_in_scope(editor_.read.variables, part_.span.begin);
        std::erase_if(near, [](const syntax::Variable* variable) {
            return !variable->shape.empty() || variable->is_constant;
        });
        std::ranges::reverse(near);
        near.resize(std::min(near.size(), kMaxGuardVariables));
        for (const syntax::Variable* variable : near) {
            keep(variable->name + " != 0");
            keep(variable->name + " == 0");
        }
    }

    const std::vector<std::string>& tests() const { return tests_; }

private:
    bool compares_characters() const {
        for (size_t at = part_.span.begin; at < part_.span.end; ++at) {
            const syntax::Variable* variable = editor_.read.variable(at);
            if (code_[at].starts_with('\'') || code_.is(at, {"EOF", "getchar", "putchar"}) ||
                (variable != nullptr && code_.is(variable->type.end - 1, {"char"}))) {
                return true;
            }
        }
        return false;
    }

    void borrow_comparison(syntax::Span left, size_t sign, syntax::Span right) {
        for (size_t at = left.begin; at < right.end; ++at) {
            const syntax::Variable* variable = editor_.read.variable(at);
            if ((variable != nullptr && !variable->scope.holds(part_.span.begin)) ||
                code_.is(at, {"=", "++", "--", "scanf", "getchar"})) {
                return;
            }
        }
        static constexpr std::string_view kOpposites[] = {"<", ">=", ">", "<=", "==", "!="};
        const auto own = std::ranges::find(kOpposites, code_[sign]) - std::begin(kOpposites);
        for (const std::string_view text : {kOpposites[own], kOpposites[own ^ 1]}) {
            keep(code_.one_line(left) + " " + std::string(text) + " " + code_.one_line(right));
        }
    }

    void keep(std::string test) {
        if (std::ranges::count(tests_, test) == 0) {
            tests_.push_back(std::move(test));
        }
    }

    const Editor& editor_;
    const syntax::Code& code_;
    const Part& part_;
    std::vector<std::string> tests_;
};

void add_further_tests(Editor& editor, const Part& part, const std::vector<std::string>& tests) {
    const syntax::Code& code = editor.code;
    const std::string whole = code.text(part.span);
    const std::string enclosed = "(" + whole + ")";
    const std::string both = editor.is_python() ? " and " : " && ";
    const std::string either = editor.is_python() ? " or " : " || ";
    const std::string factor =
        code.find(part.span, {"||", "or", "="}) == part.span.end ? whole : enclosed;
    const auto add = [&](Rarity rarity, const std::string& text) {
        editor.add(FaultKind::kLogic, rarity, {editor.replacing(part.span, text)});
    };
    add(Rarity::kFair, (editor.is_python() ? "not " : "!") + enclosed);
    for (const std::string& test : tests) {
        add(Rarity::kRemote, std::string(factor).append(both).append(test));
        add(Rarity::kRemote, std::string(whole).append(either).append(test));
        // A bound must be tested before the element is read.
        if (whole.find('[') != std::string::npos && test.find('[') == std::string::npos) {
            add(Rarity::kRemote, std::string(test).append(both).append(factor));
        }
    }
}

}  // namespace

void add_condition_edits(Editor& editor, const Part& part) {
    const syntax::CodeStatement& statement = editor.read.statements[part.statement];
    const bool can_be_guarded =
        part.role == Part::Role::kStatement &&
        editor.read.statements[statement.parent].kind != syntax::CodeStatement::Kind::kIf &&
        !editor.code.is(part.span.begin, {"return"}) &&
        (!editor.is_python() || editor.code.starts_line(part.span.begin));
    if (!editor.has_room(Rarity::kRemote) ||
        (part.role != Part::Role::kCondition && !can_be_guarded)) {
        return;
    }
    TestFinder finder(editor, part);
    finder.borrow();
    finder.try_flags();
    if (part.role == Part::Role::kCondition) {
        finder.try_edges();
        add_further_tests(editor, part, finder.tests());
        return;
    }
    for (const std::string& test : finder.tests()) {
        const std::string guard = editor.is_python() ? "if " + test + ": " : "if (" + test + ") ";
        editor.add(FaultKind::kLogic, Rarity::kRemote,
                   {editor.replacing(part.span, guard + editor.code.text(part.span))});
    }
}

}  // namespace judge::mutate
