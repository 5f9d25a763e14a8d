#pragma once

#include <initializer_list>

#include "syntax/lexer.hpp"

namespace judge::syntax {

enum class CodeDialect { kC, kCpp, kJava, kPython };

// A run of lexemes, by their numbers.
struct Span {
    size_t begin = 0;
    size_t end = 0;

    size_t size() const { return end - begin; }
    bool empty() const { return begin >= end; }
    bool holds(size_t at) const { return begin <= at && at < end; }
};

// A source file as numbered lexemes, with its brackets paired. It points into the text.
class Code {
public:
    // Empty if syntaxes.json has no rules for the language with this usual extension.
    static std::optional<Code> of(std::string_view text, std::string_view extension);

    std::string_view source() const { return source_; }
    const std::string& extension() const { return extension_; }
    CodeDialect dialect() const { return dialect_; }
    const Syntax& syntax() const { return syntax_; }
    size_t size() const { return lexemes_.size(); }

    // These take any number. Past either end, the text is empty.
    std::string_view operator[](size_t at) const { return at < size() ? lexemes_[at].text : ""; }
    bool is(size_t at, Lexeme::Kind kind) const { return at < size() && lexemes_[at].kind == kind; }
    bool is(size_t at, std::initializer_list<std::string_view> texts) const;
    bool starts_line(size_t at) const { return at < size() && lexemes_[at].starts_line; }
    // The other bracket of a pair. Any other lexeme is its own partner.
    size_t partner(size_t at) const { return at < size() ? partners_[at] : at; }
    // Past the lexeme, and past all that it encloses if it opens a pair.
    size_t next(size_t at) const { return std::max(at, partner(at)) + 1; }
    Span inside(size_t open) const { return {open + 1, std::max(open + 1, partner(open))}; }

    // Outside brackets. `within.end` if there is none.
    size_t find(Span within, std::initializer_list<std::string_view> texts) const;
    std::vector<Span> split(Span within, std::string_view separator) const;

    size_t offset(size_t at) const;
    size_t end_offset(size_t at) const { return offset(at) + (*this)[at].size(); }
    std::string text(Span span) const;
    // With no comments or line breaks between the lexemes.
    std::string one_line(Span span) const;
    size_t line_at_offset(size_t offset) const;  // from 1
    size_t line(size_t at) const { return line_at_offset(offset(at)); }
    std::string_view indentation(size_t at) const;  // of the lexeme's line

private:
    Code(std::string_view text, std::string_view extension, Syntax syntax);
    void pair_brackets();

    std::string_view source_;
    std::string extension_;
    CodeDialect dialect_;
    Syntax syntax_;
    std::vector<Lexeme> lexemes_;
    std::vector<size_t> partners_;
    std::vector<size_t> line_starts_;
};

}  // namespace judge::syntax
