// The reader of a format's file, and the reader of inputs in that format.

#include <array>

#include "base/error.hpp"
#include "input_format/notation.hpp"
#include "input_format/rules.hpp"
#include "input_format/simplifier.hpp"
#include "tests/fuzz/target.hpp"

namespace judge::tests {
namespace {

// For the bytes to be read as an input at once. The first is for a format that they bring along.
constexpr auto kFormats = std::to_array<std::string_view>(
    {"", "n int 1..9\na[n] int -99..99 distinct\n", "n int 0..9; a[2*n] real 0.5..9.25 rising\n",
     "n int 1..9\nrepeat n-1\nu int 1..9 <= n; v int 1..9 <= n != u simple connected\nend\n",
     "n int 1..9; m int 1..9\nrepeat n\nr word 1..9 = m of #.ES once ES\nend\n",
     "n int 1..9\nrepeat n\nd[n] int 0..9 symmetric hollow\nend\n",
     "repeat k:1..9\neither\no is pop\np is push; x int 1..9\nend\nend\ns text 0..9 of a-z\n",
     "record f(?, k=?)\nlist n:0..9 [?, ?] or (?, ?)\na int -9..9\nend\nk int 0..9 <= n\nend\n",
     "list 0..9 {?, ?}\nrecord ?: ?\na int 0..9 distinct\nb is \"x\" None\nend\nend\n"});

std::optional<input_format::Format> parsed(std::string_view text) try {
    return input_format::parse_format(text, "format.txt");
} catch (const JudgeError&) {
    return std::nullopt;
}

void fuzz_format(std::string_view text, std::string_view input) {
    const std::optional<input_format::Format> format = parsed(text);
    if (!format) {
        return;
    }
    const std::string written = input_format::to_text(*format);
    const std::optional<input_format::Format> again = parsed(written);
    require(again && input_format::to_text(*again) == written, "a format is read as it is written");
    if (input_format::misfit_of(*format, input)) {
        return;
    }
    input_format::Simplifier simplifier(*format, std::string(input));
    const std::optional<std::string> simpler = simplifier.at(0);
    require(!simpler || !input_format::misfit_of(*format, *simpler),
            "a simpler input keeps the format");
}

}  // namespace
}  // namespace judge::tests

void fuzz(std::string_view bytes) {
    std::string_view format =
        judge::tests::kFormats.at(take_choice(bytes) % judge::tests::kFormats.size());
    if (format.empty()) {
        format = bytes.substr(0, bytes.find('|'));
        bytes.remove_prefix(std::min(bytes.size(), format.size() + 1));
    }
    judge::tests::fuzz_format(format, bytes);
}
