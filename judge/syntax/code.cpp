#include "syntax/code.hpp"

#include <algorithm>

namespace judge::syntax {
namespace {

CodeDialect dialect_of(std::string_view extension) {
    if (extension == ".py") {
        return CodeDialect::kPython;
    }
    if (extension == ".java") {
        return CodeDialect::kJava;
    }
    return extension == ".c" ? CodeDialect::kC : CodeDialect::kCpp;
}

}  // namespace

std::optional<Code> Code::of(std::string_view text, std::string_view extension) {
    std::optional<Syntax> syntax = syntax_of(extension);
    return syntax ? std::optional(Code(text, extension, std::move(*syntax))) : std::nullopt;
}

Code::Code(std::string_view text, std::string_view extension, Syntax syntax)
    : source_(text),
      extension_(extension),
      dialect_(dialect_of(extension)),
      syntax_(std::move(syntax)),
      lexemes_(lex(text, syntax_)),
      line_starts_{0} {
    pair_brackets();
    for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        line_starts_.push_back(at + 1);
    }
}

void Code::pair_brackets() {
    std::vector<size_t> open;
    for (size_t at = 0; at < size(); ++at) {
        partners_.push_back(at);
        const bool is_angle = is(at, Lexeme::Kind::kTemplateBracket);
        if (is(at, {"(", "[", "{"}) || (is_angle && is(at, {"<"}))) {
            open.push_back(at);
        } else if (is_angle || is(at, {")", "]", "}"})) {
            // ">>" closes two.
            for (size_t left = (*this)[at].size(); left > 0 && !open.empty(); --left) {
                partners_[at] = open.back();
                partners_[open.back()] = at;
                open.pop_back();
            }
        }
    }
}

bool Code::is(size_t at, std::initializer_list<std::string_view> texts) const {
    return std::ranges::find(texts, (*this)[at]) != texts.end();
}

size_t Code::find(Span within, std::initializer_list<std::string_view> texts) const {
    for (size_t at = within.begin; at < within.end; at = next(at)) {
        if (is(at, texts)) {
            return at;
        }
    }
    return within.end;
}

std::vector<Span> Code::split(Span within, std::string_view separator) const {
    std::vector<Span> pieces;
    for (size_t at = within.begin; !within.empty() && at <= within.end;) {
        pieces.push_back({at, find({at, within.end}, {separator})});
        at = pieces.back().end + 1;
    }
    return pieces;
}

size_t Code::offset(size_t at) const {
    return at < size() ? static_cast<size_t>(lexemes_[at].text.data() - source_.data())
                       : source_.size();
}

std::string Code::text(Span span) const {
    const size_t from = offset(span.begin);
    return span.empty() ? "" : std::string(source_.substr(from, end_offset(span.end - 1) - from));
}

std::string Code::one_line(Span span) const {
    std::string text;
    for (size_t at = span.begin; at < span.end; ++at) {
        text.append(at > span.begin && end_offset(at - 1) != offset(at) ? " " : "");
        text.append((*this)[at]);
    }
    return text;
}

size_t Code::line_at_offset(size_t offset) const {
    return static_cast<size_t>(std::ranges::upper_bound(line_starts_, offset) -
                               line_starts_.begin());
}

std::string_view Code::indentation(size_t at) const {
    const std::string_view rest = source_.substr(line_starts_[line(at) - 1]);
    return rest.substr(0, rest.find_first_not_of(" \t"));
}

}  // namespace judge::syntax
