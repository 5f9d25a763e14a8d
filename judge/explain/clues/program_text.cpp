#include "explain/clues/program_text.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "syntax/expressions.hpp"

namespace judge::explain::clues {
namespace {

using StatementKind = syntax::CodeStatement::Kind;

constexpr size_t kQuoteWidth = 60;

void read_assignment(Action& action) {
    const syntax::Code& code = action.code();
    syntax::Span span = action.span;
    action.declares = action.whole().kind == StatementKind::kDeclaration;
    if (action.declares) {
        span.begin = syntax::first_declared_name(code, span).value_or(span.begin);
    }
    size_t sign = span.begin;
    while (sign < span.end && syntax::binding_at(code, sign) != syntax::Binding::kAssignment) {
        sign = code.next(sign);
    }
    if (sign < span.end) {
        action.target = expression_of(code, {span.begin, sign});
        action.value = expression_of(code, {sign + 1, span.end});
    } else if (code.is(span.begin, {"++", "--"})) {
        sign = span.begin;
        action.target = expression_of(code, {sign + 1, span.end});
    } else if (code.is(span.end - 1, {"++", "--"})) {
        sign = span.end - 1;
        action.target = expression_of(code, {span.begin, sign});
    } else {
        action.value = action.declares ? Expression() : expression_of(code, span);
        return;
    }
    action.kind = Action::Kind::kAssignment;
    action.sign = code[sign];
}

std::optional<Action> action_of(const syntax::ReadCode& file, size_t number) {
    using enum syntax::CodeStatement::Kind;
    const syntax::CodeStatement& statement = file.statements[number];
    const syntax::Code& code = file.code;
    const size_t first = statement.span.begin;
    Action action{.file = &file, .statement = number, .span = statement.span};
    if (statement.kind == kIf || (statement.kind == kLoop && code.is(first, {"for", "while"}))) {
        action.kind = statement.kind == kIf     ? Action::Kind::kIf
                      : code.is(first, {"for"}) ? Action::Kind::kFor
                                                : Action::Kind::kWhile;
        action.span = statement.head;
        action.value = expression_of(code, action.span);
        return action;
    }
    if (statement.kind != kSimple && statement.kind != kDeclaration) {
        return std::nullopt;
    }
    action.span.end -= code.is(action.span.end - 1, {";"}) ? 1U : 0U;
    if (code.is(first, {"return", "break"})) {
        action.kind = code.is(first, {"return"}) ? Action::Kind::kReturn : Action::Kind::kBreak;
        action.value = expression_of(code, {first + 1, action.span.end});
    } else if (!action.span.empty()) {
        read_assignment(action);
    }
    return action;
}

bool always_leaves(const syntax::ReadCode& file, size_t number) {
    const syntax::CodeStatement& statement = file.statements[number];
    const auto leaves = [&](size_t child) { return always_leaves(file, child); };
    if (statement.kind == StatementKind::kIf) {
        return statement.children.size() == 2 && std::ranges::all_of(statement.children, leaves);
    }
    if (statement.kind != StatementKind::kBlock) {
        return file.code.is(statement.span.begin, {"return", "break"});
    }
    // In Python the branches of an `if` follow one another.
    bool branches_leave = false;
    for (const size_t child : statement.children) {
        const syntax::CodeStatement& part = file.statements[child];
        const std::string_view word = file.code[part.span.begin];
        const bool body_leaves = !file.code.syntax().has_braces && !part.children.empty() &&
                                 leaves(part.children.front());
        branches_leave =
            body_leaves && (word == "if" || (branches_leave && word.starts_with("el")));
        if ((branches_leave && word == "else") || leaves(child)) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::string Action::quote(syntax::Span part) const {
    return cut_to_width(code().one_line(part), kQuoteWidth);
}

bool Action::mentions(std::string_view word, syntax::Span part) const {
    for (size_t at = part.begin; at < part.end; ++at) {
        if (code()[at] == word) {
            return true;
        }
    }
    return false;
}

ProgramText::ProgramText(const Recording& recording) {
    const std::string& language = recording.language;
    const std::string extension = language == "python"                    ? ".py"
                                  : language == "java" || language == "c" ? "." + language
                                                                          : ".cpp";
    for (const TracedFile& file : recording.files) {
        std::optional<syntax::Code> code = syntax::Code::of(file.text, extension);
        files_.emplace_back();
        if (code) {
            files_.back().emplace(std::move(*code));
            read(files_.size() - 1);
        }
    }
    for (const Action& action : actions_) {
        if (action.kind == Action::Kind::kFor || action.kind == Action::Kind::kWhile) {
            add_loop(action);
        }
    }
}

void ProgramText::read(size_t number) {
    const syntax::ReadCode& file = *files_[number];
    const syntax::Code& code = file.code;
    std::vector<size_t> lines(code.size());
    for (size_t at = 0; at < code.size(); ++at) {
        lines[at] = code.line(at);
    }
    std::set<size_t> targets;
    for (size_t statement = 0; statement < file.statements.size(); ++statement) {
        std::optional<Action> found = action_of(file, statement);
        if (!found) {
            continue;
        }
        Action& action = actions_.emplace_back(std::move(*found));
        action.place = {number, code.line(action.whole().span.begin)};
        by_line_[action.place].push_back(&action);
        if (action.sign == "=" && action.target.kind == Expression::Kind::kName) {
            targets.insert(action.target.span.begin);
        }
        // Only the first line of a statement may get a step.
        std::fill(
            lines.begin() + static_cast<std::ptrdiff_t>(std::min(action.span.begin, lines.size())),
            lines.begin() + static_cast<std::ptrdiff_t>(std::min(action.span.end, lines.size())),
            action.place.line);
    }
    for (size_t at = 0; at < code.size(); ++at) {
        if (code.is(at, syntax::Lexeme::Kind::kWord) && !targets.contains(at)) {
            names_read_[{number, lines[at]}].insert(code[at]);
        } else if (code.is(at, syntax::Lexeme::Kind::kString) && !code.syntax().has_braces &&
                   code[at].find('{') != std::string_view::npos) {
            names_read_[{number, lines[at]}].insert("{");  // an f-string may read any
        }
    }
}

void ProgramText::add_loop(const Action& header) {
    const Action* first = first_in_branch(header, true);
    const syntax::CodeStatement& whole = header.whole();
    if (first == nullptr || first->place.line <= header.code().line(header.span.end) ||
        on(header.place).front() != &header) {
        return;
    }
    loops_.push_back({&header, first->place.line, header.code().line(whole.span.end - 1),
                      always_leaves(*header.file, whole.children.front()) &&
                          !header.mentions("continue", whole.span)});
}

const std::vector<const Action*>& ProgramText::on(SourceLine place) const {
    static const std::vector<const Action*> none;
    const auto found = by_line_.find(place);
    return found == by_line_.end() ? none : found->second;
}

bool ProgramText::is_in_branch(const Action& action, const Action& test, bool outcome) const {
    const std::vector<size_t>& branches = test.whole().children;
    const size_t branch = outcome ? 0 : 1;
    return action.file == test.file && branch < branches.size() &&
           test.file->statements[branches[branch]].span.holds(action.whole().span.begin);
}

const Action* ProgramText::first_in_branch(const Action& test, bool outcome) const {
    for (auto line = by_line_.find(test.place); line != by_line_.end(); ++line) {
        for (const Action* action : line->second) {
            if (is_in_branch(*action, test, outcome)) {
                return action;
            }
            if (action->file != test.file || action->span.begin >= test.whole().span.end) {
                return nullptr;
            }
        }
    }
    return nullptr;
}

bool ProgramText::is_in_loop(const Action& action) const {
    const syntax::Statements& statements = action.file->statements;
    for (size_t at = action.whole().parent; at != action.whole().function;
         at = statements[at].parent) {
        if (statements[at].kind == StatementKind::kLoop) {
            return true;
        }
    }
    return false;
}

bool ProgramText::may_read(SourceLine place, std::string_view name) const {
    const auto found = names_read_.find(place);
    return found != names_read_.end() &&
           (found->second.contains(name) || found->second.contains("{"));
}

const syntax::Code* ProgramText::code(size_t file) const {
    const std::optional<syntax::ReadCode>& read = files_[file];
    return read ? &read->code : nullptr;
}

const syntax::Variable* ProgramText::parameter(SourceLine header, std::string_view name) const {
    const std::optional<syntax::ReadCode>& file = files_[header.file];
    if (!file) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(file->variables, [&](const syntax::Variable& known) {
        return known.name == name && file->code.line(known.at) == header.line;
    });
    return found == file->variables.end() ? nullptr : &*found;
}

}  // namespace judge::explain::clues
