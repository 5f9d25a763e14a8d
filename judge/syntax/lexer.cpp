#include "syntax/lexer.hpp"

#include <algorithm>
#include <utility>

#include "base/json.hpp"
#include "base/resources.hpp"
#include "base/strings.hpp"

namespace judge::syntax {

Resources syntax_data();

namespace {

// The longest first.
constexpr std::string_view kLongSymbols[] = {
    ">>>=", "<<=", ">>=", ">>>", "<=>", "//=", "**=", "...", "->", "::",
    "++",   "--",  "<<",  ">>",  "<=",  ">=",  "==",  "!=",  "&&", "||",
    "+=",   "-=",  "*=",  "/=",  "%=",  "&=",  "|=",  "^=",  "//", "**"};

size_t size_through(std::string_view text, std::string_view end, size_t from) {
    const size_t at = text.find(end, from);
    return at == std::string_view::npos ? text.size() : at + end.size();
}

// Up to the first `end` that no backslash escapes, or all of the text. A quotation mark that is
// left open ends with its line.
size_t size_until_unescaped(std::string_view text, std::string_view end, size_t from) {
    while (from < text.size() && !text.substr(from).starts_with(end) &&
           (end.size() > 1 || text[from] != '\n')) {
        from += text[from] != '\\' ? 1U : text.substr(from).starts_with("\\\r\n") ? 3U : 2U;
    }
    return std::min(from, text.size());
}

size_t size_of_word(std::string_view text) {
    return static_cast<size_t>(std::ranges::find_if_not(text, is_word_byte) - text.begin());
}

size_t size_of_number(std::string_view text) {
    size_t size = 1;
    for (; size < text.size(); ++size) {
        const char c = text[size];
        const bool is_sign = (c == '-' || c == '+') && to_lower(text[size - 1]) == 'e';
        if (!is_word_byte(c) && c != '.' && c != '\'' && !is_sign) {
            break;
        }
    }
    return size;
}

// Of the blank, comment or directive that the text starts with; 0 if there is none.
size_t size_to_skip(std::string_view text, bool starts_line, const Syntax& syntax) {
    if (is_blank(text.front())) {
        return 1;
    }
    if (text.front() == '\\') {
        const size_t end = std::min(text.find_first_not_of(" \t\r", 1), text.size() - 1);
        return text[end] == '\n' ? end + 1 : 0;  // else it is a stray one
    }
    if (text.starts_with(syntax.line_comment)) {
        return std::min(text.find('\n'), text.size());
    }
    if (!syntax.block_comment.empty() && text.starts_with(syntax.block_comment.front())) {
        return size_through(text, syntax.block_comment.back(), syntax.block_comment.front().size());
    }
    const bool is_opaque = syntax.opaque_lines.contains(text.substr(0, size_of_word(text))) ||
                           (!syntax.directive.empty() && text.starts_with(syntax.directive));
    return starts_line && is_opaque ? size_until_unescaped(text, "\n", 0) : 0;
}

Lexeme first_lexeme(std::string_view text, const Syntax& syntax) {
    using enum Lexeme::Kind;
    if (is_digit(text.front()) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]))) {
        return {kNumber, text.substr(0, size_of_number(text))};
    }
    if (const size_t size = size_of_word(text); size != 0) {
        const std::string_view rest = text.substr(size);
        if (!syntax.raw_prefixes.contains(text.substr(0, size)) || !rest.starts_with('"')) {
            return {kWord, text.substr(0, size)};
        }
        const std::string end = ")" + std::string(rest.substr(1, rest.find('(') - 1)) + '"';
        return {kString, text.substr(0, size_through(text, end, size))};
    }
    for (const std::string& quote : syntax.quotes) {
        if (text.starts_with(quote)) {
            const size_t size = size_until_unescaped(text, quote, quote.size()) + quote.size();
            return {kString, text.substr(0, size)};
        }
    }
    for (const std::string_view symbol : kLongSymbols) {
        if (text.starts_with(symbol)) {
            return {kSymbol, text.substr(0, symbol.size())};
        }
    }
    return {kSymbol, text.substr(0, 1)};
}

// Where the template arguments that open at `open` end; `open` itself if it is a comparison.
size_t end_of_template(const std::vector<Lexeme>& lexemes, size_t open) {
    static const Syntax::Names kInTypes{"::", ",", "*", "**", "&", ".", "...", "+", "-"};
    std::ptrdiff_t angles = 0;
    int brackets = 0;
    for (size_t at = open; at < lexemes.size() && brackets >= 0; ++at) {
        const std::string_view text = lexemes[at].text;
        if (text == "<") {
            ++angles;
        } else if (text.find_first_not_of('>') == std::string_view::npos) {
            if ((angles -= std::ssize(text)) <= 0) {
                return angles == 0 && brackets == 0 ? at : open;
            }
        } else if (text == "(" || text == "[") {
            ++brackets;
        } else if (text == ")" || text == "]") {
            --brackets;
        } else if (text == "and" || text == "or" ||
                   (lexemes[at].kind == Lexeme::Kind::kSymbol && !kInTypes.contains(text) &&
                    (text != "?" || lexemes[at - 1].kind != Lexeme::Kind::kSymbol))) {
            break;
        }
    }
    return open;
}

// Without types, `f(a < b, c > d)` can be told from a template only by the blank after the `<`.
void mark_templates(std::vector<Lexeme>& lexemes) {
    for (size_t at = 1; at + 1 < lexemes.size(); ++at) {
        if (lexemes[at].text != "<" || lexemes[at - 1].kind != Lexeme::Kind::kWord ||
            (lexemes[at].text.end() != lexemes[at + 1].text.begin() &&
             lexemes[at].text.begin() != lexemes[at - 1].text.end())) {
            continue;
        }
        const size_t end = end_of_template(lexemes, at);
        for (size_t inside = at; end != at && inside <= end; ++inside) {
            if (lexemes[inside].text == "<" || lexemes[inside].text.starts_with('>')) {
                lexemes[inside].kind = Lexeme::Kind::kTemplateBracket;
            }
        }
        at = end;
    }
}

}  // namespace

std::optional<Syntax> syntax_of(std::string_view extension) {
    using List = std::vector<std::string>;
    static const Json rules = Json::parse(find_resource(syntax_data(), "syntaxes.json"));
    for (const Json& row : rules.at("syntaxes")) {
        const auto list = [&](const char* key) { return row.value(key, List()); };
        const auto names = [&](const char* key) {
            const List words = list(key);
            return Syntax::Names(words.begin(), words.end());
        };
        if (names("extensions").contains(extension)) {
            return Syntax{.line_comment = row.at("line_comment"),
                          .block_comment = list("block_comment"),
                          .directive = row.value("directive", ""),
                          .quotes = list("quotes"),
                          .raw_prefixes = names("raw_prefixes"),
                          .has_braces = row.value("has_braces", false),
                          .empty_statement = row.at("empty_statement"),
                          .headers = names("headers"),
                          .kept = names("kept"),
                          .actions = names("actions"),
                          .opaque_lines = names("opaque_lines")};
        }
    }
    return std::nullopt;
}

std::vector<Lexeme> lex(std::string_view source, const Syntax& syntax) {
    std::vector<Lexeme> lexemes;
    bool starts_line = true;
    while (!source.empty()) {
        if (const size_t size = size_to_skip(source, starts_line, syntax); size != 0) {
            starts_line |= source.front() == '\n';
            source.remove_prefix(size);
            continue;
        }
        lexemes.push_back(first_lexeme(source, syntax));
        lexemes.back().starts_line = std::exchange(starts_line, false);
        source.remove_prefix(lexemes.back().text.size());
    }
    if (syntax.has_braces) {
        mark_templates(lexemes);
    }
    return lexemes;
}

std::vector<Lexeme> lex(std::string_view source, std::string_view extension) {
    return lex(source, syntax_of(extension).value_or(Syntax()));
}

std::vector<Lexeme> lex_all(std::string_view source, std::string_view extension) {
    Syntax syntax = syntax_of(extension).value_or(Syntax());
    syntax.directive.clear();
    syntax.opaque_lines.clear();
    syntax.has_braces = false;
    return lex(source, syntax);
}

std::vector<std::string> names_before(std::string_view code, std::string_view next) {
    std::vector<std::string> names;
    for (const Lexeme& lexeme : lex_all(code, ".cpp")) {
        if (lexeme.kind == Lexeme::Kind::kWord &&
            trim({lexeme.text.end(), code.end()}).starts_with(next)) {
            names.emplace_back(lexeme.text);
        }
    }
    return names;
}

std::vector<std::string_view> macro_definitions(std::string_view source) {
    std::vector<std::string_view> definitions;
    for (const std::string_view line : split_lines(source)) {
        if (trim(line).starts_with('#') && contains(line, "define")) {
            definitions.push_back(line.substr(line.find("define")));
        }
    }
    return definitions;
}

bool is_word_byte(char c) {
    return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z') ||
           static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace judge::syntax
