#include "engine/harness/interface.hpp"

#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "engine/student_files.hpp"
#include "syntax/lexer.hpp"
#include "syntax/outline.hpp"

namespace judge::engine {
namespace {

struct Declaration {
    std::string text;   // as it is written, on one line
    std::string shape;  // without the parameters' names, which are the student's to choose
    bool is_class = false;
};
using Declarations = std::multimap<std::string, Declaration, std::less<>>;

std::vector<syntax::Lexeme> lexemes_in(std::string_view text, const Language& language) {
    return syntax::lex(text,
                       syntax::syntax_of(language.extensions.front()).value_or(syntax::Syntax()));
}

bool is_one_of(const syntax::Lexeme& lexeme, std::initializer_list<std::string_view> texts) {
    return std::ranges::count(texts, lexeme.text) != 0;
}

Declaration declaration_of(std::span<const syntax::Lexeme> head, bool is_python) {
    Declaration declaration;
    for (const std::string& word :
         split_words({head.front().text.begin(), head.back().text.end()})) {
        declaration.text += (declaration.text.empty() ? "" : " ") + word;
    }
    for (size_t at = 0; at < head.size(); ++at) {
        const bool is_name = head[at].kind == syntax::Lexeme::Kind::kWord && at != 0 &&
                             at + 1 < head.size() && is_one_of(head[at + 1], {",", ")"}) &&
                             !is_one_of(head[at - 1], {"(", ",", "::", "<"});
        if (is_python ? head[at].text == ","
                      : !is_name && !is_one_of(head[at], {"std", "::", "inline", "final"})) {
            declaration.shape += head[at].text;
        }
    }
    return declaration;
}

// Functions and classes, told by their look: a name after a type or a keyword, at a line's start.
void add_declarations(Declarations& found, const std::vector<syntax::Lexeme>& lexemes,
                      bool is_python) {
    for (size_t start = 0, at = 1; at + 1 < lexemes.size(); ++at) {
        const syntax::Lexeme& before = lexemes[at - 1];
        start = lexemes[at].starts_line || is_one_of(before, {";", "{", "}", ":"}) ? at : start;
        const std::span<const syntax::Lexeme> front(&lexemes[start], at - start);
        if (lexemes[at].kind != syntax::Lexeme::Kind::kWord || front.empty()) {
            continue;
        }
        if (is_one_of(before, {"class", "struct"}) &&
            is_one_of(lexemes[at + 1], {"{", ":", "(", "final"})) {
            found.emplace(lexemes[at].text, Declaration{std::string(before.text) + " " +
                                                            std::string(lexemes[at].text),
                                                        "", true});
        }
        const bool is_statement = std::ranges::any_of(front, [](const syntax::Lexeme& lexeme) {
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

Declarations declarations_of(const Source& source) {
    Declarations found;
    std::vector<StudentFile> files = student_files(source);
    // A header's declaration is the one that a caller sees.
    std::ranges::reverse(files);
    for (const StudentFile& file : files) {
        add_declarations(found, lexemes_in(file.text, *source.language),
                         syntax::family_of(*source.language) == syntax::Family::kPython);
    }
    return found;
}

syntax::Outline::Names words_of(std::string_view text, const Language& language) {
    syntax::Outline::Names words;
    for (const syntax::Lexeme& lexeme : lexemes_in(text, language)) {
        words.emplace(lexeme.text);
    }
    return words;
}

}  // namespace

Text interface_fault(const Source& solution, const Source& model, const Driver& driver,
                     std::string_view messages) {
    syntax::Outline::Names used;
    for (const compile::SourceFile& file : driver) {
        used.merge(words_of(file.text, *solution.language));
    }
    const Declarations own = declarations_of(solution);
    std::vector<std::string> own_names;
    for (const auto& [name, declaration] : own) {
        own_names.push_back(name);
    }
    const Declarations wanted = declarations_of(model);
    Text fault;
    for (const auto& entry : wanted) {
        const std::string& name = entry.first;
        if (!used.contains(name) || !contains(messages, name) ||
            (!fault.empty() && !entry.second.is_class)) {
            continue;
        }
        const Declaration& expected = wanted.lower_bound(name)->second;
        const auto [first, last] = own.equal_range(name);
        const bool is_mentioned =
            std::ranges::any_of(student_files(solution), [&](const StudentFile& file) {
                return words_of(file.text, *solution.language).contains(name);
            });
        if (!is_mentioned) {
            std::erase_if(own_names,
                          [&](const std::string& other) { return wanted.contains(other); });
            const std::optional<std::string> near = closest_name(name, own_names);
            fault = near ? say("driver.misnamed", name, *near, expected.text)
                         : say("driver.missing", name, expected.text);
        } else if (fault.empty() && first != last && !expected.is_class &&
                   std::none_of(first, last, [&](const auto& mine) {
                       return mine.second.shape == expected.shape;
                   })) {
            fault = say("driver.signature", name, expected.text, first->second.text);
        }
    }
    return fault;
}

}  // namespace judge::engine
