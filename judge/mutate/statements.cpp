#include "mutate/statements.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace judge {
namespace {

using Lexemes = std::span<const Lexeme>;

int nesting_of(const Lexeme& lexeme) {
    const std::string_view text = lexeme.text;
    if (text == "(" || text == "[" || text == "{") {
        return 1;
    }
    return text == ")" || text == "]" || text == "}" ? -1 : 0;
}

std::string_view source_text_of(Lexemes lexemes) {
    return {lexemes.front().text.begin(), lexemes.back().text.end()};
}

// Whether it starts with a type and a name.
bool is_declaration(Lexemes statement) {
    for (size_t at = 1; at + 1 < statement.size(); at += 2) {
        const std::string_view text = statement[at].text;
        if (text != "::" && text != "." && (text != "[" || statement[at + 1].text != "]")) {
            return statement[at].kind == Lexeme::Kind::kWord || text == "*" || text == "**" ||
                   text == "&" || statement[at].kind == Lexeme::Kind::kTemplateBracket;
        }
    }
    return false;
}

// Through the semicolon; none if the lexemes start a block or an item of a list.
std::optional<Lexemes> simple_statement(Lexemes rest) {
    int depth = 0;
    for (size_t at = 0; at < rest.size() && depth >= 0; ++at) {
        const std::string_view text = rest[at].text;
        if (depth == 0 && text == ";") {
            return rest.first(at + 1);
        }
        if (depth == 0 && text == "{" && rest[at - 1].text != "=" && rest[0].text != "return") {
            break;
        }
        depth += nesting_of(rest[at]);
    }
    return std::nullopt;
}

std::optional<Lexemes> droppable_at(Lexemes rest, size_t depth, const Syntax& syntax) {
    const Lexeme& first = rest.front();
    const bool may_start = first.kind == Lexeme::Kind::kWord || first.text == "++" ||
                           first.text == "--" || first.text == "*";
    if (!may_start || syntax.kept.contains(first.text) || syntax.headers.contains(first.text)) {
        return std::nullopt;
    }
    const std::optional<Lexemes> statement = simple_statement(rest);
    if (!statement || (!syntax.actions.contains(first.text) && first.kind == Lexeme::Kind::kWord &&
                       is_declaration(*statement))) {
        return std::nullopt;
    }
    // Without its last `return`, what a function does is undefined, and no test can rely on it.
    const bool ends_function =
        depth == 1 && statement->size() < rest.size() && rest[statement->size()].text == "}";
    return first.text == "return" && ends_function ? std::nullopt : statement;
}

std::vector<std::string_view> statements_in_braces(Lexemes lexemes, const Syntax& syntax) {
    std::vector<std::string_view> found;
    std::vector<size_t> open;  // brackets of any kind
    bool at_start = false;
    for (size_t at = 0; at < lexemes.size(); ++at) {
        const std::string_view text = lexemes[at].text;
        if (at_start && !open.empty() && lexemes[open.back()].text == "{") {
            if (const auto statement = droppable_at(lexemes.subspan(at), open.size(), syntax)) {
                found.push_back(source_text_of(*statement));
            }
        }
        at_start = text == ";" || text == "{" || text == "}" || text == "else" ||
                   (text == ":" && at >= 2 &&
                    (lexemes[at - 2].text == "case" || lexemes[at - 1].text == "default"));
        if (nesting_of(lexemes[at]) > 0) {
            open.push_back(at);
        } else if (nesting_of(lexemes[at]) < 0 && !open.empty()) {
            at_start |= open.back() > 0 && syntax.headers.contains(lexemes[open.back() - 1].text);
            open.pop_back();
        }
    }
    return found;
}

std::vector<std::string_view> statements_in_lines(Lexemes lexemes, const Syntax& syntax) {
    std::vector<std::string_view> found;
    while (!lexemes.empty()) {
        size_t size = 0;
        for (int depth = 0;
             size < lexemes.size() && (size == 0 || depth > 0 || !lexemes[size].starts_line);
             ++size) {
            depth += nesting_of(lexemes[size]);
        }
        if (lexemes[0].kind == Lexeme::Kind::kWord && !syntax.kept.contains(lexemes[0].text)) {
            found.push_back(source_text_of(lexemes.first(size)));
        }
        lexemes = lexemes.subspan(size);
    }
    return found;
}

}  // namespace

std::vector<std::string_view> droppable_statements(const std::vector<Lexeme>& lexemes,
                                                   const Syntax& syntax) {
    return syntax.has_braces ? statements_in_braces(lexemes, syntax)
                             : statements_in_lines(lexemes, syntax);
}

}  // namespace judge
