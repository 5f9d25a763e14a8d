#include "syntax/blanking.hpp"

#include <algorithm>
#include <span>

#include "base/strings.hpp"
#include "syntax/lexer.hpp"

namespace judge::syntax {
namespace {

// What stands outside all braces, from one ";" or "}" to the next.
using Definition = std::span<const Lexeme>;

std::vector<Definition> definitions_in(const std::vector<Lexeme>& lexemes) {
    std::vector<Definition> definitions;
    size_t depth = 0;
    for (size_t start = 0, at = 0; at < lexemes.size(); ++at) {
        const std::string_view text = lexemes[at].text;
        depth += text == "{" ? 1 : 0;
        depth -= text == "}" && depth != 0 ? 1 : 0;
        const bool goes_on =
            text == "}" && at + 1 < lexemes.size() &&
            (contains(";),", lexemes[at + 1].text) || lexemes[at + 1].text == "catch");
        if (depth == 0 && !goes_on && (text == "}" || text == ";")) {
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

// The part of it that defines main(), without a macro's call on a line before. Often empty.
Definition main_function_in(Definition definition) {
    const auto body = std::ranges::find(definition, "{", &Lexeme::text);
    size_t start = 0;
    for (size_t at = 0; definition.begin() + static_cast<ptrdiff_t>(at) < body; ++at) {
        const std::string_view before = text_at(definition, at - 1);
        start = before == ")" && definition[at].starts_line ? at : start;
        if (definition[at].text == "main" && text_at(definition, at + 1) == "(") {
            const bool is_global = before != "::" && before != "=";
            return is_global && body != definition.end() ? definition.subspan(start) : Definition();
        }
    }
    return {};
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

    void put(const Lexeme& place, char sign) {
        text_[static_cast<size_t>(place.text.data() - source_.data())] = sign;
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

std::string without_main(std::string_view text) {
    Blanker blanker(text);
    const std::vector<Lexeme> lexemes = lex(text, ".cpp");
    const auto last_mention =
        std::ranges::find(lexemes.rbegin(), lexemes.rend(), "main", &Lexeme::text);
    for (const Definition definition : definitions_in(lexemes)) {
        const Definition main = main_function_in(definition);
        if (main.empty()) {
            continue;
        }
        // A later function may call it, as a menu does to start again.
        if (&*last_mention > &main.back() && last_mention.base()[-2].text != "int") {
            const auto body = std::ranges::find_if(
                main, [](const Lexeme& one) { return one.text == "{" || one.text == "try"; });
            blanker.blank_lexemes({body, main.end()});
            blanker.put(*body, ';');
        } else {
            blanker.blank_lexemes(main);
        }
    }
    return blanker.with_spaces();
}

std::string without_classes(std::string_view text, const Outline::Names& classes) {
    Blanker blanker(text);
    const std::vector<Lexeme> lexemes = lex_all(text, ".java");
    for (const Definition definition : definitions_in(lexemes)) {
        if (classes.contains(name_after(definition, {"class", "interface", "enum", "record"}))) {
            blanker.blank_lexemes(definition);
        }
    }
    return blanker.with_spaces();
}

}  // namespace judge::syntax
