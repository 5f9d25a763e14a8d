#include "base/shell_line.hpp"

#include "base/error.hpp"
#include "base/shell.hpp"
#include "base/strings.hpp"

namespace judge {

std::string shell_line(const std::vector<std::string>& words) {
    return std::string(trim(shell_command("", words)));
}

std::vector<std::string> split_shell_line(std::string_view line) {
    std::vector<std::string> words;
    bool is_in_word = false;
    char quote = 0;
    for (size_t at = 0; at < line.size(); ++at) {
        const char c = line[at];
        if (quote == 0 && is_blank(c)) {
            is_in_word = false;
            continue;
        }
        if (!is_in_word) {
            words.emplace_back();
            is_in_word = true;
        }
        const std::string_view next = line.substr(at + 1, 1);
        if (c == '\\' && !next.empty() &&
            (quote == 0 || (quote == '"' && contains("\"\\$`", next)))) {
            words.back() += line[++at];
        } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
            quote = quote == 0 ? c : '\0';
        } else if (quote == 0 && contains("<>|&;", {&c, 1})) {
            throw UserError(say("shell.operator", std::string(1, c)));
        } else {
            words.back() += c;
        }
    }
    if (quote != 0) {
        throw UserError(say("shell.open_quote", std::string(1, quote)));
    }
    return words;
}

}  // namespace judge
