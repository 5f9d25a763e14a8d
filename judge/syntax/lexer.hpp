#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace judge::syntax {

// As much of a language as outlines and mutants need. A row of syntaxes.json.
struct Syntax {
    using Names = std::set<std::string, std::less<>>;

    std::string line_comment;
    std::vector<std::string> block_comment;  // its two ends
    std::string directive;                   // starts a line of the preprocessor
    std::vector<std::string> quotes;         // the longest first
    Names raw_prefixes;                      // of strings such as R"x(...)x"
    bool has_braces = false;                 // and so templates; else a line is a statement
    std::string empty_statement;
    Names headers;       // a statement follows their parentheses
    Names kept;          // start what is never dropped
    Names actions;       // start a statement, though a name may follow as in a declaration
    Names opaque_lines;  // start a line that is left alone
};

// By a language's usual extension.
std::optional<Syntax> syntax_of(std::string_view extension);

struct Lexeme {
    enum class Kind { kWord, kNumber, kString, kSymbol, kTemplateBracket };

    Kind kind;
    std::string_view text;     // a part of the source
    bool starts_line = false;  // a line that a backslash continues does not count
};

// All but blanks, comments, directives and imports. It takes any bytes.
std::vector<Lexeme> lex(std::string_view source, const Syntax& syntax);
// By a language's usual extension.
std::vector<Lexeme> lex(std::string_view source, std::string_view extension);
// With the directives and imports, and with no templates marked.
std::vector<Lexeme> lex_all(std::string_view source, std::string_view extension);

// The names in code like C's that `next` follows; all of them if it is empty.
std::vector<std::string> names_before(std::string_view code, std::string_view next);

// Each line that defines a macro, from the word "define" on.
std::vector<std::string_view> macro_definitions(std::string_view source);

// Of a name, in any of the languages.
bool is_word_byte(char c);

}  // namespace judge::syntax
