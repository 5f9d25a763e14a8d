#include "syntax/declarations.hpp"

#include <algorithm>
#include <span>

#include "base/strings.hpp"

namespace judge::syntax {
namespace {

bool is_one_of(const Lexeme& lexeme, std::initializer_list<std::string_view> texts) {
    return std::ranges::count(texts, lexeme.text) != 0;
}

Declaration declaration_of(std::span<const Lexeme> head, bool is_python) {
    Declaration declaration;
    for (const std::string& word :
         split_words({head.front().text.begin(), head.back().text.end()})) {
        declaration.text += (declaration.text.empty() ? "" : " ") + word;
    }
    for (size_t at = 0; at < head.size(); ++at) {
        const bool is_name = head[at].kind == Lexeme::Kind::kWord && at != 0 &&
                             at + 1 < head.size() && is_one_of(head[at + 1], {",", ")"}) &&
                             !is_one_of(head[at - 1], {"(", ",", "::", "<"});
        if (is_python ? head[at].text == ","
                      : !is_name && !is_one_of(head[at], {"std", "::", "inline", "final"})) {
            declaration.shape += head[at].text;
        }
    }
    return declaration;
}

}  // namespace

void add_declarations(Declarations& found, std::string_view text, std::string_view extension) {
    const std::vector<Lexeme> lexemes = lex(text, extension);
    const bool is_python = extension == ".py";
    for (size_t start = 0, at = 1; at + 1 < lexemes.size(); ++at) {
        const Lexeme& before = lexemes[at - 1];
        start = lexemes[at].starts_line || is_one_of(before, {";", "{", "}", ":"}) ? at : start;
        const std::span<const Lexeme> front(&lexemes[start], at - start);
        if (lexemes[at].kind != Lexeme::Kind::kWord || front.empty()) {
            continue;
        }
        if (is_one_of(before, {"class", "struct"}) &&
            is_one_of(lexemes[at + 1], {"{", ":", "(", "final"})) {
            found.emplace(lexemes[at].text, Declaration{std::string(before.text) + " " +
                                                            std::string(lexemes[at].text),
                                                        "", true});
        }
        const bool is_statement = std::ranges::any_of(front, [](const Lexeme& lexeme) {
            return is_one_of(lexeme, {"(", "=", ".", "->", "return", "new", "else", "throw", "<<"});
        });
        if (lexemes[at + 1].text != "(" || is_statement || (is_python && before.text != "def")) {
            continue;
        }
        size_t end = at + 1;
        for (int depth = 0;
             end < lexemes.size() && (depth > 0 || !is_one_of(lexemes[end], {"{", ";", ":", "="}));
             ++end) {
            depth += lexemes[end].text == "(" ? 1 : lexemes[end].text == ")" ? -1 : 0;
        }
        found.emplace(lexemes[at].text, declaration_of({&lexemes[start], end - start}, is_python));
    }
}

Syntax::Names words_of(std::string_view text, std::string_view extension) {
    Syntax::Names words;
    for (const Lexeme& lexeme : lex(text, extension)) {
        words.emplace(lexeme.text);
    }
    return words;
}

}  // namespace judge::syntax
