#include "explain/hints/diagnostics.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/pattern.hpp"

namespace judge::explain {
namespace {

constexpr size_t kMaxErrors = 30;

bool is_name_character(char c) {
    return c == '_' || is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
}

// `code` starts with a quotation mark. An unclosed literal ends with its line.
size_t literal_length(std::string_view code) {
    size_t at = 1;
    while (at < code.size() && code[at] != code.front() && code[at] != '\n') {
        at += code[at] == '\\' ? 2 : 1;
    }
    return std::min(at + 1, code.size());
}

// 0 if `code` starts with no comment.
size_t comment_length(std::string_view code) {
    if (code.starts_with("//")) {
        return std::min(code.find('\n'), code.size());
    }
    return code.starts_with("/*") ? std::min(code.find("*/", 2), code.size() - 2) + 2 : 0;
}

}  // namespace

std::vector<CompileError> read_errors(std::string_view diagnostics, std::string_view file_name) {
    const std::string plain = engine::with_plain_quotes(diagnostics);
    const std::string own_prefix = engine::with_plain_quotes(file_name) + ":";
    std::vector<CompileError> errors;
    size_t python_line = 0;  // it comes before the message
    bool is_own_python = false;
    for (std::string_view line : split_lines(plain)) {
        line.remove_prefix(line.starts_with("./") ? 2 : 0);  // as GCC names a header
        const bool is_quoted_source = line.starts_with(' ') || line.starts_with('\t');
        if (const auto place = engine::find_pattern(line, "  File \"{}\", line {}")) {
            python_line = engine::line_number(place->back());
            is_own_python = std::string(place->front()) + ":" == own_prefix;
        } else if (!is_quoted_source && python_line != 0 && contains(line, "Error: ")) {
            errors.push_back({is_own_python ? python_line : 0, std::string(line)});
        } else if (!is_quoted_source &&
                   (contains(line, " error: ") || contains(line, "undefined reference to"))) {
            errors.push_back({line.starts_with(own_prefix)
                                  ? engine::line_number(line.substr(own_prefix.size()))
                                  : 0,
                              // BFD opens a quotation with a backtick.
                              replace_all(line, "`", "'")});
        } else if (!errors.empty()) {
            errors.back().notes.append(line).append("\n");
        }
        if (errors.size() == kMaxErrors) {
            break;
        }
    }
    return errors;
}

std::string code_only(std::string_view source) {
    std::string code(source);
    const auto blank = [&](size_t from, size_t to) {
        for (size_t i = from; i < to; ++i) {
            code[i] = code[i] == '\n' ? '\n' : ' ';
        }
    };
    for (size_t at = 0; at < source.size();) {
        const std::string_view rest = source.substr(at);
        const bool separates_digits = at > 0 && is_digit(source[at - 1]);
        size_t length = comment_length(rest);
        blank(at, at + length);
        if (rest.front() == '"' || (rest.front() == '\'' && !separates_digits)) {
            length = literal_length(rest);
            blank(at + 1, at + length - 1);
        }
        at += std::max<size_t>(length, 1);
    }
    return code;
}

std::vector<std::string> names_before(std::string_view code, std::string_view next) {
    std::vector<std::string> names;
    for (code = trim(code); !code.empty();) {
        const auto length =
            static_cast<size_t>(std::ranges::find_if_not(code, is_name_character) - code.begin());
        if (length > 0 && trim(code.substr(length)).starts_with(next)) {
            names.emplace_back(code.substr(0, length));
        }
        code.remove_prefix(std::max<size_t>(length, 1));
    }
    return names;
}

}  // namespace judge::explain
