#include "check/describe.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::check {
namespace {

constexpr size_t kTokenColumns = 40;
constexpr size_t kTokenBytes = 256;

Place place_of(const Blob& file, Bytes offset) {
    Place place{.line = 1};
    std::string buffer(std::min(offset, 128 * kKiB), '\0');
    for (Bytes at = 0; at < offset; at += buffer.size()) {
        const std::string_view chunk = file.read_at(at, buffer).substr(0, offset - at);
        place.line += static_cast<size_t>(std::ranges::count(chunk, '\n'));
        const size_t last = chunk.rfind('\n');
        place.column =
            last == std::string_view::npos ? place.column + chunk.size() : chunk.size() - last - 1;
    }
    return place;
}

// The start of the token, or of the run of blanks, at the offset.
std::string token_at(const Blob& file, Bytes offset) {
    char buffer[kTokenBytes];
    const std::string_view text = file.read_at(offset, buffer);
    const auto* end =
        std::ranges::find_if(text, [&](char c) { return is_blank(c) != is_blank(text.front()); });
    return {text.begin(), end};
}

std::string shortened(std::string_view token) {
    return cut_to_width(printable_line(token), kTokenColumns);
}

// The ASCII character that Unicode gives as the compatible form, as "(" for a full-width bracket.
std::optional<char> ascii_twin(int code_point) {
    constexpr int kMinusSign = 0x2212;
    constexpr int kFirstDash = 0x2010;
    constexpr int kLastDash = 0x2015;
    if (code_point == kMinusSign || (code_point >= kFirstDash && code_point <= kLastDash)) {
        return '-';
    }
    utf8proc_int32_t twin = 0;
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE);
    const bool found = utf8proc_decompose_char(code_point, &twin, 1, options, nullptr) == 1;
    return found && twin < 0x80 ? std::optional(static_cast<char>(twin)) : std::nullopt;
}

// Names the first character of the output's token that the eye would miss.
Text note_on_characters(std::string_view found, std::string_view expected) {
    // Not to the very end, where token_at() may have cut a character in two.
    for (size_t at = 0; at < std::min(found.size(), kTokenBytes - 4);) {
        const Character c = first_character(found.substr(at));
        at += c.bytes.size();
        if (contains(expected, c.bytes) && c.code_point >= 0) {
            continue;
        }
        if (c.code_point < 0) {
            return say("compare.not_utf8", printable_line(c.bytes));
        }
        const std::string code = fmt::format("U+{:04X}", c.code_point);
        const std::optional<char> twin =
            c.bytes.size() > 1 ? ascii_twin(c.code_point) : std::nullopt;
        if (twin) {
            return say("compare.look_alike", code, printable_line(c.bytes), std::string(1, *twin));
        }
        if (printable_line(c.bytes) != c.bytes) {
            return say("compare.invisible", code);
        }
    }
    return {};
}

}  // namespace

Judgement describe_difference(const Blob& output, const Blob& answer, Difference difference) {
    Judgement judgement{.in_output = place_of(output, difference.in_output),
                        .in_answer = place_of(answer, difference.in_answer)};
    const std::string found = token_at(output, difference.in_output);
    const std::string expected = token_at(answer, difference.in_answer);
    const size_t line = judgement.in_output.line;
    if (output.empty()) {
        judgement.message = say("compare.no_output", shortened(expected));
    } else if (found.empty()) {
        judgement.message = say("compare.ends_early", shortened(expected));
    } else if (expected.empty()) {
        judgement.message = say("compare.goes_on", line, shortened(found));
    } else {
        judgement.message = say("compare.differs", line, shortened(expected), shortened(found));
    }
    if (!trim(found).empty()) {
        judgement.message = judgement.message + note_on_characters(found, expected);
    }
    return judgement;
}

}  // namespace judge::check
