#include "explain/trace/hooks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "syntax/expressions.hpp"

namespace judge::explain {
namespace {

// Tokens say only where a hook can stand. What is in scope there, the compiler says.
class HookWriter {
public:
    HookWriter(const syntax::ReadCode& read, size_t file, const std::set<size_t>& left_out)
        : read_(read), code_(read.code), file_(file), left_out_(left_out) {}

    HookedText write() {
        visit(0);
        std::ranges::stable_sort(insertions_, {}, &Insertion::offset);
        HookedText result{.statements = {0, 0}};
        size_t done = 0;
        size_t statement = 0;
        const auto add = [&](std::string_view text) {
            result.text += text;
            result.statements.insert(result.statements.end(),
                                     static_cast<size_t>(std::ranges::count(text, '\n')),
                                     statement);
        };
        for (const Insertion& insertion : insertions_) {
            add(code_.source().substr(done, insertion.offset - done));
            done = insertion.offset;
            statement = insertion.statement;
            // On a line of its own, a hook can tell which declarations lie before it.
            add("\n" + insertion.text + "\n");
        }
        add(code_.source().substr(done));
        return result;
    }

private:
    using Kind = syntax::CodeStatement::Kind;
    using Span = syntax::Span;

    struct Insertion {
        size_t offset;
        std::string text;
        size_t statement;
    };

    void before(size_t at, std::string text) {
        if (!left_out_.contains(current_)) {
            insertions_.push_back({code_.offset(at), std::move(text), current_});
        }
    }

    void after(size_t at, std::string text) {
        if (!left_out_.contains(current_)) {
            insertions_.push_back({code_.end_offset(at), std::move(text), current_});
        }
    }

    // Sites are numbered in the order of the source, so the tracer can tell a jump back.
    std::string site(size_t line_of, const std::string& assigned = "") {
        return fmt::format("{},{},{},\"{} \"", ++sites_, file_, code_.line(line_of), assigned);
    }

    std::string hook(const char* kind, size_t line_of, const std::string& assigned = "") {
        return fmt::format("JUDGE_AT(kJudge{},{})", kind, site(line_of, assigned));
    }

    // Those that are declared in the span. The variables are in the order of their statements.
    std::vector<const syntax::Variable*> declared_in(Span span) const {
        std::vector<const syntax::Variable*> found;
        for (const syntax::Variable& variable : read_.variables) {
            if (span.holds(variable.at)) {
                found.push_back(&variable);
            }
        }
        return found;
    }

    // Each name after a blank.
    std::string assigned_in(Span span) const {
        std::string names;
        for (const syntax::Variable* variable : declared_in(span)) {
            names += " " + variable->name;
        }
        for (Span rest : names.empty() ? code_.split(span, ",") : std::vector<Span>()) {
            while (code_.is(rest.begin, syntax::Lexeme::Kind::kWord)) {
                size_t end = rest.begin + 1;
                while (end < rest.end && code_.is(end, {"[", ".", "->"})) {
                    end = code_.is(end, {"["}) ? code_.next(end) : end + 2;
                }
                if (end >= rest.end ||
                    syntax::binding_at(code_, end) != syntax::Binding::kAssignment) {
                    break;
                }
                names += " " + std::string(code_[rest.begin]);
                rest.begin = end + 1;
            }
        }
        return names;
    }

    // Empty unless it is declared with no value, and is new each time.
    std::string unsetting(const syntax::Variable& variable) const {
        std::string item = variable.name;
        size_t at = variable.at + 1;
        for (; code_.is(at, {"["}); at = code_.next(at)) {
            item += "[0]";
        }
        const bool lasts = code_.find(variable.type, {"static", "extern", "thread_local",
                                                      "_Thread_local"}) != variable.type.end;
        return at != variable.declarator.end || lasts || variable.is_parameter
                   ? ""
                   : fmt::format("JUDGE_UNSET({},{})", variable.name, item);
    }

    void hook_declaration(Span span) {
        for (const syntax::Variable* variable : declared_in(span)) {
            // A later initializer may set it.
            bool is_used = false;
            for (size_t at = variable->at + 1; at < span.end; ++at) {
                is_used |= code_[at] == variable->name;
            }
            if (const std::string text = unsetting(*variable); !text.empty() && !is_used) {
                after(span.end - 1, text + ";");
            }
        }
    }

    bool declares(Span condition) const {
        const std::optional<size_t> name = syntax::first_declared_name(code_, condition);
        return code_.find(condition, {";"}) != condition.end ||
               (name && code_.is(*name + 1, {"=", "{"}));
    }

    // `step` is the hook that starts a step first, if there is one.
    void hook_condition(Span condition, const std::string& step) {
        const bool is_constant =
            condition.size() == 1 && code_.is(condition.begin, {"true", "false", "1", "0"});
        if (!step.empty()) {
            after(condition.begin - 1, step + (condition.empty() ? ",1" : ","));
        }
        if (!condition.empty() && !is_constant) {
            after(condition.begin - 1, "(");
            before(condition.end, fmt::format(") JUDGE_TEST({})", site(condition.begin)));
        }
    }

    // The hook that must stand at the start of its body, if its header has no room for one.
    std::string hook_loop(const syntax::CodeStatement& loop) {
        const Span head = loop.head;
        const std::vector<Span> pieces = code_.split(head, ";");
        const bool is_for = code_.is(loop.span.begin, {"for"});
        if (is_for ? pieces.size() != 3 || declares(pieces[1]) : declares(head)) {
            return hook("Round", loop.span.begin, assigned_in(head)) + ";";
        }
        if (!is_for) {
            hook_condition(head, hook("Step", head.begin - 1));
            return "";
        }
        for (const syntax::Variable* variable : declared_in(pieces[0])) {
            if (const std::string text = unsetting(*variable); !text.empty()) {
                after(variable->declarator.end - 1,
                      fmt::format(",**judge_{0}=({1},{2},(__typeof__(judge_{0}))0)", variable->name,
                                  text, hook("Settle", variable->at)));
            }
        }
        hook_condition(pieces[1], pieces[2].empty() ? hook("Step", loop.span.begin) : "");
        if (!pieces[2].empty()) {
            before(pieces[2].begin, hook("Step", pieces[2].begin, assigned_in(pieces[2])) + ",");
        }
        return "";
    }

    bool starts_with_step(const syntax::CodeStatement& statement) const {
        const size_t first = statement.span.begin;
        if (statement.kind == Kind::kLoop && code_.is(first, {"while"})) {
            return declares(statement.head);
        }
        // What follows a macro or a class may be the rest of that.
        return statement.kind != Kind::kBlock && statement.kind != Kind::kLabel &&
               statement.kind != Kind::kFunction &&
               !code_.is(first, {";", "do", "try", "else", "using", "typedef", "static_assert"}) &&
               !(statement.kind == Kind::kOther && code_.is(statement.span.end - 1, {"}"}) &&
                 code_.is(first, {"struct", "class", "union", "enum"}));
    }

    void visit_block(size_t number, const std::string& opening) {
        const syntax::CodeStatement& block = read_.statements[number];
        const syntax::CodeStatement& parent = read_.statements[block.parent];
        const bool is_body = parent.kind == Kind::kFunction;
        const size_t header =
            parent.head.begin > parent.span.begin ? parent.head.begin - 1 : parent.span.begin;
        if (is_body || !opening.empty()) {
            after(block.span.begin, is_body ? hook("Call", header) + ";" : opening);
        }
        for (const size_t child : block.children) {
            visit(child);
        }
        current_ = number;
        before(block.span.end - 1, hook(is_body ? "End" : "Settle", block.span.end - 1) + ";");
    }

    // `opening` comes first in it, if it is the body of a loop.
    void visit(size_t number, const std::string& opening = "") {
        const syntax::CodeStatement& statement = read_.statements[number];
        const Span span = statement.span;
        current_ = number;
        if (statement.kind == Kind::kBlock) {
            visit_block(number, opening);
            return;
        }
        const Kind around = read_.statements[statement.parent].kind;
        const bool needs_braces =
            (around == Kind::kIf || around == Kind::kLoop) && statement.kind != Kind::kLabel;
        if (needs_braces) {
            before(span.begin, "{" + opening);
        }
        if ((needs_braces || around == Kind::kBlock) && starts_with_step(statement)) {
            const Span own = statement.kind == Kind::kLoop
                                 ? Span{statement.head.begin, code_.find(statement.head, {";"})}
                             : statement.children.empty() ? span
                                                          : Span();
            before(span.begin, hook("Step", span.begin, assigned_in(own)) + ";");
        }
        visit_parts(number);
        current_ = number;
        if (statement.kind == Kind::kDeclaration && around == Kind::kBlock) {
            hook_declaration(span);
        }
        if (needs_braces) {
            after(span.end - 1, hook("Settle", span.end - 1) + ";}");
        }
    }

    void visit_parts(size_t number) {
        const syntax::CodeStatement& statement = read_.statements[number];
        const bool is_do = code_.is(statement.span.begin, {"do"});
        const std::string opening =
            statement.kind == Kind::kLoop && !is_do ? hook_loop(statement) : "";
        if (statement.kind == Kind::kIf && !declares(statement.head) &&
            !code_.is(statement.span.begin + 1, {"constexpr"})) {
            hook_condition(statement.head, "");
        }
        for (const size_t child : statement.children) {
            visit(child, opening);
        }
        current_ = number;
        if (statement.kind == Kind::kLoop && is_do) {
            hook_loop(statement);
        }
    }

    const syntax::ReadCode& read_;
    const syntax::Code& code_;
    size_t file_;
    const std::set<size_t>& left_out_;
    size_t current_ = 0;
    size_t sites_ = 0;
    std::vector<Insertion> insertions_;
};

}  // namespace

HookedText with_hooks(const syntax::ReadCode& read, size_t file, const std::set<size_t>& left_out) {
    return HookWriter(read, file, left_out).write();
}

}  // namespace judge::explain
