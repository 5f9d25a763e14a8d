#include "syntax/parts.hpp"

#include <algorithm>

namespace judge::syntax {
namespace {

using Role = Part::Role;

// A table of more values is data, and no place for a slip.
constexpr size_t kMaxListLexemes = 200;

class PartFinder {
public:
    explicit PartFinder(const ReadCode& read) : read_(read), code_(read.code) {}

    std::vector<Part> find() {
        for (number_ = 0; number_ < read_.statements.size(); ++number_) {
            add_parts_of(read_.statements[number_]);
        }
        std::ranges::stable_sort(
            found_, {}, [](const Part& part) { return std::pair(part.span.begin, part.span.end); });
        return std::move(found_);
    }

private:
    void add(Role role, Span span) {
        if (role == Role::kGap || !span.empty()) {
            found_.push_back({role, span, number_});
        }
    }

    // Java wants it first in a constructor.
    bool is_constructor_call(size_t at) const {
        return code_.is(at, {"super", "this"}) && code_.is(at + 1, {"("});
    }

    void add_parts_of(const CodeStatement& statement) {
        using enum CodeStatement::Kind;
        const Span span = statement.span;
        if (statement.kind == kSimple && !span.empty() && !is_constructor_call(span.begin) &&
            !code_.is(span.begin, {";"})) {
            add(Role::kStatement, span);
        } else if (statement.kind == kDeclaration) {
            add_values(span, statement.function == 0);
        } else if (statement.kind == kLoop && code_.is(span.begin, {"for"})) {
            add_for_header(statement.head);
        } else if (statement.kind == kIf || statement.kind == kLoop) {
            add_condition(statement.head);
        } else if (statement.kind == kBlock) {
            add_gaps(statement);
        } else if (code_.dialect() == CodeDialect::kPython && code_.is(span.begin, {"with"})) {
            for (const Span item : code_.split(statement.head, ",")) {
                add(Role::kValue, {item.begin, code_.find(item, {"as"})});
            }
        }
    }

    void add_condition(Span span) {
        // Compilers reason about a loop that never ends, and may refuse one that seems to.
        if (span.size() > 1 || !code_.is(span.begin, {"true", "True", "1"})) {
            add(code_.is(span.begin - 2, {"constexpr"}) ? Role::kFixed : Role::kCondition, span);
        }
    }

    void add_for_header(Span head) {
        const std::vector<Span> pieces = code_.split(head, ";");
        if (pieces.size() != 3) {
            const Span range{code_.find(head, {":", "in"}) + 1, head.end};
            add_value(range, code_.dialect() == CodeDialect::kCpp && !code_.is(range.begin, {"{"}));
            return;
        }
        const bool declares = first_declared_name(code_, pieces[0]).has_value();
        add_values(pieces[0], false);
        add_condition(pieces[1]);
        for (const Span effects : {declares ? Span() : pieces[0], pieces[2]}) {
            for (const Span effect : code_.split(effects, ",")) {
                add(Role::kEffect, effect);
            }
        }
    }

    void add_values(Span declaration, bool is_global) {
        for (const Variable& variable : read_.variables) {
            if (!declaration.holds(variable.at) || variable.is_parameter) {
                continue;
            }
            const bool is_static = is_global || code_.is(variable.type.begin, {"static"});
            const bool is_fixed =
                (is_static && code_.dialect() == CodeDialect::kC) ||
                code_.find(variable.type, {"constexpr"}) != variable.type.end ||
                (variable.is_constant && variable.shape.empty() && variable.value.size() == 1);
            if (!variable.value.empty()) {
                add_value(variable.value, is_fixed);
            } else if (code_.is(variable.at + 1, {"(", "{"})) {
                add_list(variable.at + 1, is_fixed);
            }
        }
    }

    void add_list(size_t open, bool is_fixed) {
        if (code_.inside(open).size() <= kMaxListLexemes) {
            for (const Span item : code_.split(code_.inside(open), ",")) {
                add_value(item, is_fixed);
            }
        }
    }

    void add_value(Span value, bool is_fixed) {
        if (code_.syntax().has_braces && code_.is(value.begin, {"{"})) {
            add_list(value.begin, is_fixed);
        } else {
            const bool is_text = value.size() == 1 && code_[value.begin].starts_with('"');
            add(is_fixed || is_text ? Role::kFixed : Role::kValue, value);
        }
    }

    void add_gaps(const CodeStatement& block) {
        const bool has_braces = code_.syntax().has_braces;
        if (!has_braces && !code_.starts_line(block.span.begin)) {
            return;
        }
        const size_t start = block.span.begin + (has_braces ? 1 : 0);
        const bool is_switch = code_.is(read_.statements[block.parent].span.begin, {"switch"}) &&
                               read_.statements[block.parent].kind == CodeStatement::Kind::kOther;
        if (!is_switch && !is_constructor_call(start) && start > 0) {
            add(Role::kGap, {start, start});
        }
        for (const size_t child : block.children) {
            const Span span = read_.statements[child].span;
            const bool is_cut_off =
                code_.is(span.begin, {"return", "break", "continue", "throw", "goto", "@"}) ||
                read_.statements[child].kind == CodeStatement::Kind::kLabel ||
                code_.is(span.end, {"elif", "else", "except", "finally", ";"});
            if (!is_cut_off &&
                (has_braces || span.end == code_.size() || code_.starts_line(span.end))) {
                add(Role::kGap, {span.end, span.end});
            }
        }
    }

    const ReadCode& read_;
    const Code& code_;
    size_t number_ = 0;
    std::vector<Part> found_;
};

}  // namespace

ReadCode::ReadCode(Code lexed)
    : code(std::move(lexed)),
      statements(statements_of(code)),
      variables(variables_of(code, statements)),
      parts(PartFinder(*this).find()) {}

}  // namespace judge::syntax
