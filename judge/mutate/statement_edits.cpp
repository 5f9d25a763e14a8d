// Edits that drop, insert or move a simple statement.

#include <algorithm>

#include "base/strings.hpp"
#include "mutate/editor.hpp"
#include "syntax/expressions.hpp"

namespace judge::mutate {
namespace {

constexpr size_t kMaxMoveLines = 12;
constexpr size_t kMaxCopies = 12;

class StatementEditor {
public:
    explicit StatementEditor(Editor& editor)
        : editor_(editor),
          code_(editor.code),
          read_(editor.read),
          droppable_(syntax::droppable_statements(code_, read_.statements)),
          uses_streams_(contains(code_.source(), "cout")) {}

    void add_all() {
        for (const size_t number : droppable_) {
            const syntax::Span span = read_.statements[number].span;
            mark_printing(editor_.add(FaultKind::kExtra, Rarity::kFair, {dropping(span)}), span);
            add_to_bare_branch(number);
            if (code_.is(span.begin, {"return"}) &&
                is_within(number, syntax::CodeStatement::Kind::kLoop)) {
                editor_.add(FaultKind::kJump, Rarity::kFair,
                            {editor_.replacing(span, ended("continue"))});
                editor_.add(FaultKind::kJump, Rarity::kFair,
                            {editor_.replacing(span, ended("break"))});
                add_move_out_of_loop(number);
            }
        }
        for (const syntax::CodeStatement& statement : read_.statements) {
            add_end_of_row(statement);
        }
        for (const Part& gap : read_.parts) {
            if (gap.role == Part::Role::kGap && editor_.has_room(Rarity::kRemote)) {
                add_jumps(gap);
                add_assignments(gap);
                add_separators(gap);
                add_moves_and_copies(gap);
            }
        }
    }

private:
    Patch dropping(syntax::Span span) const {
        return editor_.replacing(span, code_.syntax().empty_statement);
    }
    std::string unended(syntax::Span span) const {
        return code_.one_line({span.begin, span.end - (editor_.is_python() ? 0 : 1)});
    }
    std::string ended(const std::string& text) const {
        return text + (editor_.is_python() ? "" : ";");
    }

    Edit* insert(FaultKind kind, Rarity rarity, const Part& gap, const std::string& text) {
        return editor_.add(kind, rarity, {editor_.inserting(gap, text)});
    }

    void mark_printing(Edit* edit, syntax::Span statement) const {
        if (edit != nullptr) {
            edit->is_of_printing = syntax::prints(code_, statement);
        }
    }

    // A search that gives up in its first round.
    void add_move_out_of_loop(size_t number) {
        const syntax::Span span = read_.statements[number].span;
        size_t loop = number;
        while (read_.statements[loop].kind != syntax::CodeStatement::Kind::kLoop) {
            loop = read_.statements[loop].parent;
        }
        const auto gap = std::ranges::find_if(read_.parts, [&](const Part& part) {
            return part.role == Part::Role::kGap &&
                   part.statement == read_.statements[loop].parent &&
                   part.span.begin == read_.statements[loop].span.end;
        });
        if (gap != read_.parts.end()) {
            editor_.add(FaultKind::kOrder, Rarity::kFair,
                        {dropping(span), editor_.inserting(*gap, unended(span))});
        }
    }

    // A branch without braces has no gap for a second statement.
    void add_to_bare_branch(size_t number) {
        const syntax::Span span = read_.statements[number].span;
        if (editor_.is_python() || code_.is(span.begin, {"return", "break", "continue", "throw"}) ||
            read_.statements[read_.statements[number].parent].kind !=
                syntax::CodeStatement::Kind::kIf) {
            return;
        }
        const auto add = [&](FaultKind kind, const std::string& text) {
            editor_.add(kind, Rarity::kRare,
                        {editor_.replacing(span, "{ " + code_.text(span) + " " + text + "; }")});
        };
        add(FaultKind::kMissing, printing(R"("\n")"));
        if (is_within(number, syntax::CodeStatement::Kind::kLoop)) {
            add(FaultKind::kJump, "break");
        }
        for (const syntax::Variable* variable :
             syntax::variables_in_scope(read_.variables, span.begin)) {
            if (variable->shape.empty() && !variable->is_constant && variable->value.size() == 1) {
                add(FaultKind::kReset, variable->name + " = " + code_.text(variable->value));
            }
        }
    }

    // Nor has a loop whose whole body is the loop that prints a row.
    void add_end_of_row(const syntax::CodeStatement& row) {
        if (row.kind == syntax::CodeStatement::Kind::kLoop &&
            read_.statements[row.parent].kind == syntax::CodeStatement::Kind::kLoop &&
            syntax::prints(code_, row.span)) {
            mark_printing(
                editor_.add(FaultKind::kMissing, Rarity::kFair,
                            {editor_.after(row.span.end - 1, " " + printing(R"("\n")") + "; }"),
                             editor_.before(row.span.begin, "{ ")}),
                row.span);
        }
    }

    std::string printing(const std::string& literal) const {
        const std::string by_dialect[] = {
            "printf(" + literal + ")",
            (uses_streams_ ? "std::cout << " + literal : "printf(" + literal + ")"),
            "System.out.print(" + literal + ")", "print(end=" + literal + ")"};
        return by_dialect[static_cast<size_t>(code_.dialect())];
    }

    bool is_within(size_t number, syntax::CodeStatement::Kind kind) const {
        for (const size_t function = read_.statements[number].function; number != function;
             number = read_.statements[number].parent) {
            if (read_.statements[number].kind == kind) {
                return true;
            }
        }
        return false;
    }

    const syntax::CodeStatement& owner_of(const Part& gap) const {
        return read_.statements[read_.statements[gap.statement].parent];
    }
    bool is_last(const Part& gap) const {
        return gap.span.begin + (editor_.is_python() ? 0 : 1) ==
               read_.statements[gap.statement].span.end;
    }
    bool is_first(const Part& gap) const {
        return gap.span.begin ==
               read_.statements[gap.statement].span.begin + (editor_.is_python() ? 0 : 1);
    }

    void add_jumps(const Part& gap) {
        if (code_.is(gap.span.begin, {"case", "default"}) && !editor_.is_python()) {
            insert(FaultKind::kJump, Rarity::kUsual, gap, "break");
        }
        if (!is_last(gap) || owner_of(gap).kind != syntax::CodeStatement::Kind::kIf) {
            return;
        }
        if (is_within(gap.statement, syntax::CodeStatement::Kind::kLoop)) {
            insert(FaultKind::kJump, Rarity::kFair, gap, "break");
            insert(FaultKind::kJump, Rarity::kFair, gap, "continue");
        }
        const syntax::Span function = read_.surroundings(gap);
        const bool is_void = code_.find({function.begin, code_.find(function, {"("})}, {"void"}) <
                             code_.find(function, {"("});
        if (!editor_.is_python()) {
            insert(FaultKind::kJump, Rarity::kFair, gap, is_void ? "return" : "return 0");
        } else {
            insert(FaultKind::kJump, Rarity::kFair, gap,
                   code_.is(function.begin, {"def"}) ? "return" : "raise SystemExit");
        }
    }

    // Whether the variable changes within the span, other than where it is declared.
    bool changes_in(const syntax::Variable& variable, syntax::Span span) const {
        for (size_t at = span.begin; at < span.end; ++at) {
            if (at != variable.at && code_[at] == variable.name) {
                const syntax::Span operand = syntax::with_suffixes(code_, span, at);
                if (syntax::is_target(code_, operand) ||
                    (code_.is(at + 1, {"."}) && code_.is(operand.end - 1, {")"}))) {
                    return true;
                }
            }
        }
        return false;
    }

    void add_assignments(const Part& gap) {
        const size_t at = gap.span.begin;
        const bool is_in_loop = is_within(gap.statement, syntax::CodeStatement::Kind::kLoop);
        const bool is_before_loop = code_.is(at, {"for", "while", "do"});
        const bool is_edge =
            is_first(gap) || is_last(gap) || is_before_loop || code_.is(at - 1, {"}"});
        const Rarity rarity = is_edge && is_in_loop ? Rarity::kRare : Rarity::kRemote;
        for (const syntax::Variable* variable :
             syntax::variables_in_scope(read_.variables, at - 1)) {
            if (variable->is_constant || !variable->scope.holds(std::min(at, code_.size() - 1)) ||
                variable->at >= at || !changes_in(*variable, variable->scope)) {
                continue;
            }
            const std::string& name = variable->name;
            if (!variable->shape.empty()) {
                if (is_edge) {
                    add_container_resets(gap, *variable, rarity);
                }
                continue;
            }
            if (!variable->value.empty() && variable->value.size() <= 2) {
                insert(FaultKind::kReset, is_edge && is_in_loop ? Rarity::kFair : rarity, gap,
                       name + " = " + code_.text(variable->value));
            }
            insert(FaultKind::kReset, rarity, gap, name + " = 0");
            insert(FaultKind::kReset, Rarity::kRemote, gap, name + " = 1");
            insert(FaultKind::kMissing, is_last(gap) ? Rarity::kRare : Rarity::kRemote, gap,
                   name + " += 1");
            insert(FaultKind::kMissing, is_last(gap) ? Rarity::kRare : Rarity::kRemote, gap,
                   name + " -= 1");
        }
    }

    void add_container_resets(const Part& gap, const syntax::Variable& variable, Rarity rarity) {
        const std::string& name = variable.name;
        if (!variable.value.empty() && (editor_.is_python() || editor_.is_java())) {
            insert(FaultKind::kReset, rarity, gap, name + " = " + code_.one_line(variable.value));
        } else if (code_.is(variable.at + 1, {"["}) && !variable.is_parameter &&
                   !editor_.is_java()) {
            insert(FaultKind::kReset, rarity, gap,
                   "__builtin_memset(" + name + ", 0, sizeof " + name + ")");
        } else if (code_.dialect() == syntax::CodeDialect::kCpp &&
                   !variable.shape.ends_with("[]")) {
            insert(FaultKind::kReset, rarity, gap, name + " = {}");
        }
        if (variable.shape != "char[]" || editor_.is_java()) {
            return;
        }
        for (const syntax::Variable* index :
             syntax::variables_in_scope(read_.variables, gap.span.begin)) {
            if (index->shape.empty() && code_.is(index->type.end - 1, {"int"})) {
                insert(FaultKind::kMissing, Rarity::kRare, gap,
                       name + "[" + index->name + "] = '\\0'");
            }
        }
    }

    void add_separators(const Part& gap) {
        if (!syntax::prints(code_, read_.statements[gap.statement].span) && !is_last(gap)) {
            return;
        }
        for (const std::string separator : {"\" \"", "\"\\n\""}) {
            if (Edit* edit = insert(FaultKind::kMissing, Rarity::kRare, gap, printing(separator))) {
                edit->is_of_printing = true;
            }
        }
        if (!editor_.is_python() && !editor_.is_java() && contains(code_.source(), "getchar")) {
            insert(FaultKind::kMissing, Rarity::kRemote, gap, "getchar()");
        }
    }

    bool makes_sense_at(syntax::Span span, size_t there) const {
        for (size_t at = span.begin; at < span.end; ++at) {
            const syntax::Variable* variable = read_.variable(at);
            if (variable != nullptr &&
                !(variable->scope.holds(there - 1) && variable->at < there)) {
                return false;
            }
        }
        return !code_.is(span.begin, {"return", "break", "continue", "throw"});
    }

    void add_moves_and_copies(const Part& gap) {
        const size_t there = gap.span.begin;
        size_t copies = 0;
        for (const size_t number : droppable_) {
            const syntax::Span span = read_.statements[number].span;
            if (!read_.surroundings(gap).holds(span.begin) || !makes_sense_at(span, there)) {
                continue;
            }
            const std::string text = unended(span);
            const size_t from = code_.line(span.begin);
            const size_t to = code_.line(there - 1);
            const bool stays = (span.begin == there || span.end == there) &&
                               read_.statements[number].parent == gap.statement;
            if (!stays && std::max(from, to) - std::min(from, to) <= kMaxMoveLines) {
                const bool is_next_door = span.end + 1 >= there && span.begin <= there + 1;
                mark_printing(
                    editor_.add(FaultKind::kOrder, is_next_door ? Rarity::kFair : Rarity::kRemote,
                                {dropping(span), editor_.inserting(gap, text)}),
                    span);
            }
            if (copies++ < kMaxCopies) {
                insert(FaultKind::kMissing, Rarity::kRemote, gap, text);
            }
        }
    }

    Editor& editor_;
    const syntax::Code& code_;
    const ReadCode& read_;
    const std::vector<size_t> droppable_;
    const bool uses_streams_;
};

}  // namespace

void add_statement_edits(Editor& editor) {
    StatementEditor(editor).add_all();
}

}  // namespace judge::mutate
