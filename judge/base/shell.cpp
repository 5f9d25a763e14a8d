#include "base/shell.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge {

// Quotes, backslashes and `!` are spelled in octal, since shells differ on them. So is a leading
// dash, which printf would take for an option.
std::string printf_call(std::string_view bytes) {
    std::string pattern;
    for (const char c : bytes) {
        if (c == '\n' || c == '%') {
            pattern += c == '\n' ? "\\n" : "%%";
        } else if (c < ' ' || c > '~' || contains("'\\!", {&c, 1}) ||
                   (c == '-' && pattern.empty())) {
            pattern += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
        } else {
            pattern += c;
        }
    }
    return "printf '" + pattern + "'";
}

std::string shell_word(std::string_view bytes) {
    const auto is_plain = [](char c) {
        return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') ||
               contains("-_./+", {&c, 1});
    };
    if (!bytes.empty() && std::ranges::all_of(bytes, is_plain)) {
        return std::string(bytes);
    }
    return printable_line(bytes) == bytes ? "'" + replace_all(bytes, "'", "'\\''") + "'"
                                          : "\"$(" + printf_call(bytes) + ")\"";
}

std::string shell_command(std::string start, const std::vector<std::string>& args) {
    for (const std::string& arg : args) {
        start += " " + shell_word(arg);
    }
    return start;
}

std::string path_word(const std::string& path) {
    return shell_word(path.starts_with('-') ? "./" + path : path);
}

}  // namespace judge
