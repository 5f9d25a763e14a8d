#include "syntax/statements.hpp"

#include <algorithm>

namespace judge::syntax {
namespace {

using Kind = CodeStatement::Kind;

class StatementTree {
public:
    explicit StatementTree(const Code& code) : all_{{.span = {0, code.size()}}} {}

    // Later statements are its children, until it is closed.
    void open(Kind kind, size_t begin, Span head = {}) {
        const size_t parent = open_.back();
        all_[parent].children.push_back(all_.size());
        open_.push_back(all_.size());
        all_.push_back({kind,
                        {begin, begin},
                        head,
                        parent,
                        all_[parent].kind == Kind::kFunction ? parent : all_[parent].function});
    }
    size_t close(size_t end) {
        all_[open_.back()].span.end = end;
        open_.pop_back();
        return end;
    }
    size_t add(Kind kind, Span span) {
        open(kind, span.begin);
        return close(span.end);
    }
    CodeStatement& innermost() { return all_[open_.back()]; }
    bool is_too_deep() const { return open_.size() > kMaxStatementDepth; }
    Statements take() { return std::move(all_); }

private:
    Statements all_;
    std::vector<size_t> open_{0};
};

// Each function returns where the next statement starts.
class BraceReader {
public:
    explicit BraceReader(const Code& code) : code_(code), tree_(code) {}

    Statements read() {
        members({0, code_.size()});
        return tree_.take();
    }

private:
    bool names_a_class(Span header) const {
        return code_.find(header, {"record"}) != header.end ||
               (code_.find(header, {"class", "struct", "union", "interface", "namespace", "extern",
                                    "enum"}) != header.end &&
                code_.find(header, {"("}) == header.end);
    }

    // The semicolon, or the brace that opens a body and is no list of values.
    size_t end_of_header(Span rest) const {
        size_t at = code_.find(rest, {";", "{", "=", "return", "->", "new"});
        while (code_.is(at - 1, {"operator"}) ||
               (code_.is(at, {"->"}) && code_.is(at - 1, {")", "const"}))) {
            at = code_.find({at + 1, rest.end}, {";", "{", "="});
        }
        const Span header{rest.begin, at};
        const bool is_body =
            code_.is(at, {"{"}) && (names_a_class(header) || code_.is(at - 1, {"static"}) ||
                                    (code_.find(header, {"("}) != at && !code_.is(at - 2, {","})));
        return is_body ? at : code_.find({at, rest.end}, {";"});
    }

    void members(Span rest) {
        while (!rest.empty() && !tree_.is_too_deep()) {
            const bool is_access = code_.is(rest.begin + 1, {":"});
            rest.begin = is_access ? rest.begin + 2 : plain(rest, false);
        }
    }

    size_t block(size_t open) {
        tree_.open(Kind::kBlock, open);
        for (Span rest = code_.inside(open); !rest.empty();) {
            rest.begin = statement(rest);
        }
        return tree_.close(code_.next(open));
    }

    // A class, a function or a macro's loop.
    size_t with_body(Span header) {
        if (names_a_class(header)) {
            tree_.open(Kind::kOther, header.begin);
            if (code_.find(header, {"enum"}) == header.end) {
                members(code_.inside(header.end));
            }
            return tree_.close(code_.next(header.end));
        }
        const size_t parameters = code_.find(header, {"("});
        const bool is_macro = parameters == header.begin + 1 && tree_.innermost().function != 0;
        tree_.open(is_macro ? Kind::kOther : Kind::kFunction, header.begin,
                   code_.inside(parameters));
        return tree_.close(block(header.end));
    }

    // Lambdas and nameless classes.
    size_t with_inner_bodies(Span whole, size_t first_body) {
        tree_.open(Kind::kOther, whole.begin);
        for (size_t at = first_body; at < whole.end; at = inner_body({code_.next(at), whole.end})) {
            size_t close = at - 1;
            while (close > whole.begin && !code_.is(close, {")", "]", "(", ",", "="})) {
                --close;
            }
            tree_.open(Kind::kFunction, code_.partner(close),
                       code_.is(close, {")"}) ? code_.inside(code_.partner(close)) : Span());
            tree_.close(block(at));
        }
        return tree_.close(whole.end);
    }

    size_t inner_body(Span rest) const {
        for (size_t at = rest.begin; at < rest.end; ++at) {
            const Span inside = code_.inside(at);
            if (code_.is(at, {"{"}) && code_.is(inside.end - 1, {";", "}"}) &&
                !code_.is(inside.begin, {"{"}) && !code_.is(at - 1, {"=", "(", ",", "{"})) {
                return at;
            }
        }
        return rest.end;
    }

    size_t plain(Span rest, bool is_in_function) {
        const size_t end = end_of_header(rest);
        if (end >= rest.end) {
            return rest.end;
        }
        if (code_.is(end, {"{"})) {
            return with_body({rest.begin, end});
        }
        const Span whole{rest.begin, end + 1};
        if (const size_t body = inner_body(whole); body != whole.end) {
            return with_inner_bodies(whole, body);
        }
        if (first_declared_name(code_, whole)) {
            return tree_.add(Kind::kDeclaration, whole);
        }
        const bool is_kept = code_.syntax().kept.contains(code_[rest.begin]);
        return tree_.add(is_in_function && !is_kept ? Kind::kSimple : Kind::kOther, whole);
    }

    size_t headed(Span rest, size_t parenthesis) {
        const size_t at = rest.begin;
        const Kind loop_or_other = code_.is(at, {"for", "while"}) ? Kind::kLoop : Kind::kOther;
        tree_.open(code_.is(at, {"if"}) ? Kind::kIf : loop_or_other, at, code_.inside(parenthesis));
        size_t end = statement({code_.next(parenthesis), rest.end});
        if (code_.is(at, {"if"}) && code_.is(end, {"else"})) {
            end = statement({end + 1, rest.end});
        }
        return tree_.close(end);
    }

    size_t do_while(Span rest) {
        tree_.open(Kind::kLoop, rest.begin);
        const size_t keyword = statement({rest.begin + 1, rest.end});
        tree_.innermost().head = code_.inside(keyword + 1);
        return tree_.close(std::min(code_.next(keyword + 1) + 1, rest.end));
    }

    size_t try_block(Span rest) {
        tree_.open(Kind::kOther, rest.begin);
        size_t at = rest.begin;
        do {
            at = statement({code_.find({at, rest.end}, {"{"}), rest.end});
        } while (at < rest.end && code_.is(at, {"catch", "finally"}));
        return tree_.close(at);
    }

    size_t statement(Span rest) {
        const size_t at = rest.begin;
        if (rest.empty() || tree_.is_too_deep()) {
            return rest.end;
        }
        if (code_.is(at, {"{"})) {
            return block(at);
        }
        if (code_.syntax().headers.contains(code_[at]) && code_.is(at + 1, {"(", "constexpr"})) {
            return headed(rest, code_.find(rest, {"("}));
        }
        if (code_.is(at, {"do", "try"})) {
            return code_.is(at, {"do"}) ? do_while(rest) : try_block(rest);
        }
        if (code_.is(at, {"case", "default"}) || code_.is(at + 1, {":"})) {
            return tree_.add(Kind::kLabel,
                             {at, std::min(code_.find(rest, {":", "->"}) + 1, rest.end)});
        }
        return plain(rest, true);
    }

    const Code& code_;
    StatementTree tree_;
};

class IndentReader {
public:
    explicit IndentReader(const Code& code) : code_(code), tree_(code) {}

    Statements read() {
        tree_.open(Kind::kBlock, 0);
        size_t at = 0;
        while (at < code_.size()) {
            at = line(at);
        }
        tree_.close(at);
        return tree_.take();
    }

private:
    size_t end_of_line(size_t at) const {
        do {
            at = code_.next(at);
        } while (at < code_.size() && !code_.starts_line(at));
        return at;
    }

    Kind kind_of_header(size_t at) const {
        if (code_.is(at, {"if", "elif"})) {
            return Kind::kIf;
        }
        if (code_.is(at, {"for", "while"})) {
            return Kind::kLoop;
        }
        return code_.is(at, {"def"}) ? Kind::kFunction : Kind::kOther;
    }

    void simple_statements(Span line) {
        for (const Span piece : code_.split(line, ";")) {
            if (!piece.empty()) {
                const bool is_kept = code_.syntax().kept.contains(code_[piece.begin]) ||
                                     code_.is(piece.begin, {"@"});
                tree_.add(is_kept ? Kind::kOther : Kind::kSimple, piece);
            }
        }
    }

    size_t line(size_t at) {
        size_t end = end_of_line(at);
        const size_t colon = code_.find({at, end}, {":"});
        if (colon == end || !code_.syntax().kept.contains(code_[at]) || tree_.is_too_deep()) {
            simple_statements({at, end});
            return end;
        }
        const Kind kind = kind_of_header(at);
        tree_.open(kind, at, kind == Kind::kFunction ? code_.inside(at + 2) : Span{at + 1, colon});
        tree_.open(Kind::kBlock, colon + 1);
        simple_statements({colon + 1, end});
        while (end < code_.size() && code_.indentation(end).size() > code_.indentation(at).size()) {
            end = line(end);
        }
        return tree_.close(tree_.close(end));
    }

    const Code& code_;
    StatementTree tree_;
};

}  // namespace

Statements statements_of(const Code& code) {
    return code.syntax().has_braces ? BraceReader(code).read() : IndentReader(code).read();
}

std::optional<size_t> first_declared_name(const Code& code, Span span) {
    if (!code.is(span.begin, Lexeme::Kind::kWord) ||
        code.syntax().actions.contains(code[span.begin]) ||
        code.is(span.begin, {"using", "typedef", "assert", "break", "continue", "yield"})) {
        return std::nullopt;
    }
    std::optional<size_t> name;
    for (size_t at = code.next(span.begin); at < span.end; at = code.next(at)) {
        const bool is_brackets = code.is(at, {"["}) && code.is(at + 1, {"]"});
        if (code.is(at, {"["}) && (code.is(at - 1, {"auto"}) || code.is(at - 2, {"auto"})) &&
            !name) {
            return at;  // a structured binding
        }
        if (code.is(at, Lexeme::Kind::kWord)) {
            name = code.is(at - 1, {"::", "."}) ? std::nullopt : std::optional(at);
        } else if (!is_brackets && !code.is(at, {"::", ".", "*", "**", "&", "&&", "..."}) &&
                   !code.is(at, Lexeme::Kind::kTemplateBracket)) {
            break;
        }
    }
    return name;
}

std::vector<size_t> droppable_statements(const Code& code, const Statements& statements) {
    std::vector<size_t> found;
    for (size_t number = 0; number < statements.size(); ++number) {
        const CodeStatement& statement = statements[number];
        const size_t first = statement.span.begin;
        // Without its last `return`, what a function does is undefined, and no test can rely on it.
        const bool ends_function =
            code.syntax().has_braces && code.is(first, {"return"}) &&
            statement.span.end + 1 == statements[statement.function].span.end;
        if (statement.kind == Kind::kSimple && !ends_function &&
            (code.is(first, Lexeme::Kind::kWord) || code.is(first, {"++", "--", "*", "("}))) {
            found.push_back(number);
        }
    }
    return found;
}

}  // namespace judge::syntax
