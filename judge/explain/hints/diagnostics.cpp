#include "explain/hints/diagnostics.hpp"

#include "base/strings.hpp"
#include "engine/pattern.hpp"

namespace judge::explain {
namespace {

constexpr size_t kMaxErrors = 30;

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

}  // namespace judge::explain
