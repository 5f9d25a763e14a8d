#include "check/describe.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "check/cursor.hpp"
#include "check/layout.hpp"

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

// The start of the text from the offset up to one of `stops`.
std::string text_at(const Blob& file, Bytes offset, std::string_view stops) {
    char buffer[kTokenBytes];
    const std::string_view text = file.read_at(offset, buffer);
    return std::string(text.substr(0, text.find_first_of(stops)));
}

std::string token_at(const Blob& file, Bytes offset) {
    return text_at(file, offset, " \t\n\v\f\r");
}

Bytes next_token(const Blob& file, Bytes offset) {
    Cursor cursor(file, offset);
    cursor.skip_blanks();
    return cursor.offset();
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

Judgement placed(const Blob& output, const Blob& answer, Difference at) {
    return {.in_output = place_of(output, at.in_output),
            .in_answer = place_of(answer, at.in_answer)};
}

Judgement describe_tokens(const Blob& output, const Blob& answer, Difference difference) {
    Judgement judgement = placed(output, answer, difference);
    const std::string found = token_at(output, difference.in_output);
    const std::string expected = token_at(answer, difference.in_answer);
    const size_t line = judgement.in_output.line;
    if (output.empty()) {
        judgement.message = say("compare.no_output", shortened(expected));
    } else if (found.empty()) {
        judgement.message = say("compare.ends_early", shortened(expected));
    } else if (expected.empty()) {
        judgement.message = say("compare.goes_on", line, shortened(found));
    } else if (shortened(expected) == shortened(found)) {
        judgement.message = say("compare.long_word", line, shortened(found));
    } else {
        judgement.message = say("compare.differs", line, shortened(expected), shortened(found));
    }
    judgement.message = judgement.message + note_on_characters(found, expected);
    return judgement;
}

Judgement describe_mismatch(const Blob& output, const Blob& patterns, Difference at) {
    Judgement judgement = placed(output, patterns, at);
    const std::string found = text_at(output, at.in_output, "\n");
    const std::string pattern = text_at(patterns, at.in_answer, "\n");
    const size_t line = judgement.in_output.line;
    if (next_token(output, at.in_output) == output.size()) {
        judgement.message = say("compare.pattern_unmet", shortened(pattern));
    } else if (next_token(patterns, at.in_answer) == patterns.size()) {
        return describe_tokens(output, patterns,
                               {next_token(output, at.in_output), patterns.size()});
    } else {
        judgement.message = say("compare.no_match", line, shortened(pattern), shortened(found));
    }
    return judgement;
}

// Where one of two tokens stops and the other goes on, as "*" and "***" do.
std::optional<Difference> parting_of(const Blob& output, const Blob& answer, Difference tokens) {
    Cursor found(output, tokens.in_output);
    Cursor expected(answer, tokens.in_answer);
    const auto stops = [](Cursor& cursor) { return !cursor.has_more() || is_blank(*cursor.next); };
    for (; !stops(found) && !stops(expected) && to_lower(*found.next) == to_lower(*expected.next);
         ++found.next) {
        ++expected.next;
    }
    return stops(found) != stops(expected)
               ? std::optional(Difference{found.offset(), expected.offset()})
               : std::nullopt;
}

Judgement describe_text(const Blob& output, const Blob& answer, Difference at, Slip slip) {
    const auto tokens_after = [&](Difference from) {
        return Difference{next_token(output, from.in_output), next_token(answer, from.in_answer)};
    };
    const bool is_layout = slip == Slip::kLayout || slip == Slip::kCaseAndLayout;
    Difference next = tokens_after(at);
    if (next.in_output == at.in_output && next.in_answer == at.in_answer) {
        const auto parting = is_layout ? parting_of(output, answer, at) : std::nullopt;
        if (!parting) {
            return describe_tokens(output, answer, at);
        }
        at = *parting;
        next = tokens_after(at);
    }
    if ((next.in_output == output.size()) != (next.in_answer == answer.size())) {
        return describe_tokens(output, answer, next);
    }
    Judgement judgement = placed(output, answer, at);
    judgement.message = describe_layout(output, answer,
                                        {.at = at,
                                         .line = judgement.in_output.line,
                                         .found = shortened(token_at(output, next.in_output)),
                                         .expected = shortened(token_at(answer, next.in_answer)),
                                         .is_only_fault = is_layout});
    return judgement;
}

}  // namespace

Judgement describe_difference(const Blob& output, const Blob& answer, Difference difference,
                              const CompareOptions& options) {
    const Slip slip = find_slip(output, answer, options);
    Judgement judgement = options.mode == Mode::kPattern
                              ? describe_mismatch(output, answer, difference)
                              : describe_text(output, answer, difference, slip);
    if (slip != Slip::kNone) {
        judgement.message = judgement.message + say(slip == Slip::kCase     ? "compare.only_case"
                                                    : slip == Slip::kLayout ? "compare.only_layout"
                                                                            : "compare.only_both");
    }
    return judgement;
}

}  // namespace judge::check
