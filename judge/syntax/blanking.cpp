#include "syntax/blanking.hpp"

#include <algorithm>
#include <span>

#include "base/strings.hpp"
#include "syntax/lexer.hpp"

namespace judge::syntax {
namespace {

// What stands outside all braces but a namespace's, from one ";" or "}" to the next.
using Definition = std::span<const Lexeme>;

std::vector<Definition> definitions_in(const std::vector<Lexeme>& lexemes) {
    std::vector<Definition> definitions;
    size_t depth = 0;
    for (size_t start = 0, at = 0; at < lexemes.size(); ++at) {
        const std::string_view text = lexemes[at].text;
        const bool is_namespace = depth == 0 && text == "{" && lexemes[start].text == "namespace";
        depth += text == "{" && !is_namespace ? 1 : 0;
        depth -= text == "}" && depth != 0 ? 1 : 0;
        const bool goes_on =
            text == "}" && at + 1 < lexemes.size() && contains(";),", lexemes[at + 1].text);
        if (depth == 0 && !goes_on && (text == "}" || text == ";" || is_namespace)) {
            definitions.emplace_back(&lexemes[start], at + 1 - start);
            start = at + 1;
        }
    }
    return definitions;
}

std::string_view text_at(Definition definition, size_t at) {
    return at < definition.size() ? definition[at].text : "";
}

// The word after the first of `keywords`, ahead of the body.
std::string_view name_after(Definition definition,
                            std::initializer_list<std::string_view> keywords) {
    for (size_t at = 0; at < definition.size() && definition[at].text != "{"; ++at) {
        if (std::ranges::count(keywords, definition[at].text) != 0 &&
            text_at(definition, at + 2) != ">") {
            return text_at(definition, at + 1);
        }
    }
    return "";
}

bool is_main_function(Definition definition) {
    const auto open = std::ranges::find(definition, "(", &Lexeme::text);
    return open != definition.begin() && open != definition.end() && open[-1].text == "main" &&
           definition.back().text != ";" && open - definition.begin() <= 3;
}

class Blanker {
public:
    explicit Blanker(std::string_view text) : source_(text), text_(text) {}

    void blank(std::string_view part) {
        const auto start = text_.begin() + (part.data() - source_.data());
        std::replace_if(
            start, start + std::ssize(part), [](char c) { return c != '\n'; }, kGone);
    }

    // Its directives stay, as they may pair with others outside it.
    void blank_lexemes(Definition definition) {
        for (const Lexeme& lexeme : definition) {
            blank(lexeme.text);
        }
    }

    std::string with_spaces() const { return replace_all(text_, {&kGone, 1}, " "); }

private:
    static constexpr char kGone = '\0';  // which no source has

    std::string_view source_;
    std::string text_;
};

}  // namespace

std::string code_only(std::string_view text) {
    std::string code(text);
    std::ranges::replace_if(
        code, [](char c) { return c != '\n'; }, ' ');
    for (const Lexeme& lexeme : lex_all(text, ".cpp")) {
        const auto start = code.begin() + (lexeme.text.data() - text.data());
        if (lexeme.kind == Lexeme::Kind::kString) {
            *start = lexeme.text.front();
            start[std::ssize(lexeme.text) - 1] = lexeme.text.back();
        } else {
            std::ranges::copy(lexeme.text, start);
        }
    }
    return code;
}

std::string without_main(std::string_view text, Family family) {
    Blanker blanker(text);
    if (family == Family::kC) {
        const std::vector<Lexeme> lexemes = lex(text, ".cpp");
        for (const Definition definition : definitions_in(lexemes)) {
            if (is_main_function(definition)) {
                blanker.blank_lexemes(definition);
            }
        }
    }
    for (const std::string_view line : split_lines(text)) {
        if (family == Family::kPython && line.starts_with("main()") && trim(line) == "main()") {
            blanker.blank(line);
        }
    }
    return blanker.with_spaces();
}

std::string without_classes(std::string_view text, const Outline::Names& classes) {
    Blanker blanker(text);
    const std::vector<Lexeme> lexemes = lex(text, ".java");
    for (const Definition definition : definitions_in(lexemes)) {
        if (classes.contains(name_after(definition, {"class", "interface", "enum", "record"}))) {
            blanker.blank_lexemes(definition);
        }
    }
    return blanker.with_spaces();
}

}  // namespace judge::syntax
