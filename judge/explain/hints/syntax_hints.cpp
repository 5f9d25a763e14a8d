#include "explain/hints/syntax_hints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/pattern.hpp"
#include "syntax/blanking.hpp"

namespace judge::explain {
namespace {

struct Lookalike {
    std::string_view characters;
    char ascii;
};

constexpr Lookalike kLookalikes[] = {
    {"“”", '"'}, {"‘’", '\''}, {"。", '.'},  {"、", ','}, {"【", '['},           {"】", ']'},
    {"《", '<'}, {"》", '>'},  {"–—−", '-'}, {"×", '*'},  {"\u3000\u00a0", ' '},
};

constexpr std::string_view kBraceErrors[] = {
    "at end of input",
    "reached end of file while parsing",
    "expected declaration before '}'",
    "expected identifier or '(' before '}'",
    "class, interface,",
};

// 0 if it looks like none.
char ascii_twin(const Character& character) {
    constexpr int kFullWidthOffset = 0xFEE0;
    const int narrow = character.code_point - kFullWidthOffset;
    if (narrow >= '!' && narrow <= '~') {
        return static_cast<char>(narrow);
    }
    for (const Lookalike& row : kLookalikes) {
        if (character.code_point > 0 && contains(row.characters, character.bytes)) {
            return row.ascii;
        }
    }
    return 0;
}

std::optional<Hint> lookalike_in(std::string_view text, size_t line) {
    while (!text.empty()) {
        const Character character = first_character(text);
        if (const char twin = ascii_twin(character); twin != 0) {
            const std::string code = fmt::format("{:04X}", character.code_point);
            return Hint{"full-width", twin == ' '
                                          ? say("compile_hint.blank", line, code)
                                          : say("compile_hint.character", line, character.bytes,
                                                code, std::string(1, twin))};
        }
        text.remove_prefix(character.bytes.size());
    }
    return std::nullopt;
}

// The nearest line with code on it, going up (-1) or down (1). 0 if there is none.
size_t neighbour_line(std::string_view code, size_t line, int step) {
    const std::vector<std::string_view> lines = split_lines(code);
    for (line += static_cast<size_t>(step); line >= 1 && line <= lines.size();
         line += static_cast<size_t>(step)) {
        if (!trim(lines[line - 1]).empty()) {
            return line;
        }
    }
    return 0;
}

// Python names the character, which tells it from any in a comment or string on the same line.
std::optional<Hint> python_slip(std::string_view source, const CompileError& error) {
    const std::string_view line = engine::line_at(source, error.line);
    for (std::string_view rest = line; !rest.empty();) {
        const Character character = first_character(rest);
        if (contains(error.message, fmt::format("U+{:04X}", character.code_point))) {
            return lookalike_in(character.bytes, error.line);
        }
        rest.remove_prefix(character.bytes.size());
    }
    if (error.message.ends_with("expected ':'") && !contains(line, ":")) {
        return Hint{"missing-colon", say("compile_hint.colon", error.line)};
    }
    return std::nullopt;
}

std::optional<Hint> wrong_character(std::string_view code, const CompileError& error) {
    // A compiler may notice only on the next line.
    for (const size_t line : {neighbour_line(code, error.line, -1), error.line}) {
        if (std::optional<Hint> hint = lookalike_in(engine::line_at(code, line), line)) {
            return hint;
        }
    }
    if (contains(error.message, "stray '\\2") || contains(error.message, "stray '\\3")) {
        return Hint{"full-width", say("compile_hint.stray", error.line)};
    }
    return std::nullopt;
}

bool lacks_semicolon(std::string_view line) {
    return !line.empty() && !line.starts_with('#') &&
           !contains(";{,(", line.substr(line.size() - 1)) && !line.starts_with("for") &&
           !contains(line, "else (") && !contains(line, "else(") &&
           std::ranges::count(line, '(') == std::ranges::count(line, ')');
}

// 0 unless a line ends without one just where the compiler wanted it.
size_t line_without_semicolon(std::string_view code, const CompileError& error) {
    const std::string_view message = error.message;
    size_t line = 0;
    if (contains(message, "';' expected") || contains(message, "expected ';' after")) {
        line = error.line;
    } else if (const auto found = engine::find_pattern(message, "expected {} before '{}'");
               found && (contains(found->front(), "';'") || found->front() == "initializer")) {
        // GCC points at either side of the gap.
        if (engine::line_at(code, neighbour_line(code, error.line, 1)).starts_with(found->back()) &&
            found->front() == "';'") {
            line = error.line;
        }
        if (!lacks_semicolon(engine::line_at(code, line)) &&
            engine::line_at(code, error.line).starts_with(found->back())) {
            line = neighbour_line(code, error.line, -1);
        }
    }
    return lacks_semicolon(engine::line_at(code, line)) ? line : 0;
}

std::optional<Hint> unpaired_brace(std::string_view code, const std::vector<CompileError>& errors) {
    const auto opened = std::ranges::count(code, '{');
    const auto closed = std::ranges::count(code, '}');
    for (const CompileError& error : errors) {
        for (const std::string_view words : kBraceErrors) {
            if (opened != closed && contains(error.message, words)) {
                return Hint{"unpaired-brace", say(opened > closed ? "compile_hint.open_brace"
                                                                  : "compile_hint.extra_brace",
                                                  opened, closed)};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Hint> syntax_hint(std::string_view source, const std::vector<CompileError>& errors) {
    const CompileError& first = errors.front();
    if (first.line == 0) {
        return std::nullopt;
    }
    if (!contains(first.message, " error: ")) {
        return python_slip(source, first);
    }
    const std::string code = syntax::code_only(source);
    if (std::optional<Hint> hint = wrong_character(code, first)) {
        return hint;
    }
    if (const size_t line = line_without_semicolon(code, first); line != 0) {
        return Hint{"missing-semicolon", say("compile_hint.semicolon", line)};
    }
    return unpaired_brace(code, errors);
}

}  // namespace judge::explain
