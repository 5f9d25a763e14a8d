// Tidying test files, and making bytes safe to show.

#include <algorithm>

#include "base/unicode.hpp"
#include "problem/tidy.hpp"
#include "tests/fuzz/target.hpp"

namespace judge::tests {
namespace {

void fuzz_printable(std::string_view bytes) {
    for (std::string_view rest = bytes; !rest.empty();) {
        const Character character = first_character(rest);
        require(!character.bytes.empty() && rest.starts_with(character.bytes),
                "a character is the start of the text");
        rest.remove_prefix(character.bytes.size());
    }
    const std::string line = printable_line(bytes);
    for (std::string_view rest = line; !rest.empty();) {
        const Character character = first_character(rest);
        const int code = character.code_point;
        require(code >= ' ' && (code < 0x7f || code > 0x9f), "a line is UTF-8 without controls");
        rest.remove_prefix(character.bytes.size());
    }
    const std::string shown = printable(bytes);
    require(printable(shown) == shown, "printable text stays as it is");
    require(display_width(cut_to_width(line, 10)) <= 10, "a cut line fits");
}

void fuzz_tidy(std::string_view bytes) {
    if (looks_like_utf16(bytes.substr(0, kKiB))) {
        return;
    }
    const Blob plain = problem::with_plain_line_ends(Blob::of(bytes), "test");
    const std::string text = plain.text();
    if (problem::is_binary(Blob::of(bytes))) {
        require(text == bytes, "a binary file keeps its bytes");
        return;
    }
    require(text.find('\r') == std::string::npos && (text.empty() || text.back() == '\n'),
            "every line ends with a line feed");
    const problem::Tidied tidied = problem::tidy_blanks(text);
    require(
        problem::may_have_stray_blanks(plain) || problem::is_binary(plain) || tidied.text == text,
        "no stray blank is missed");
    require(problem::tidy_blanks(tidied.text).text == tidied.text, "tidy text stays as it is");
    require(std::ssize(tidied.original_lines) == std::ranges::count(tidied.text, '\n'),
            "each line knows where it came from");
}

}  // namespace
}  // namespace judge::tests

void fuzz(std::string_view bytes) {
    judge::tests::fuzz_printable(bytes);
    judge::tests::fuzz_tidy(bytes);
}
