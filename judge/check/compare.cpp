#include "check/compare.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "check/cursor.hpp"
#include "check/describe.hpp"
#include "check/pattern.hpp"

namespace judge::check {
namespace {

size_t common_prefix(const char* left, const char* right, size_t size) {
    constexpr size_t kLongRun = 256;
    size_t same = 0;
    for (; same + sizeof(std::uint64_t) <= size; same += sizeof(std::uint64_t)) {
        std::uint64_t a = 0;
        std::uint64_t b = 0;
        std::memcpy(&a, left + same, sizeof a);
        std::memcpy(&b, right + same, sizeof b);
        if (a != b) {
            const int bits = std::endian::native == std::endian::little ? std::countr_zero(a ^ b)
                                                                        : std::countl_zero(a ^ b);
            return same + static_cast<size_t>(bits) / 8;
        }
        // After a long run the rest is likely the same too, and memcmp is far quicker at that.
        if (same == kLongRun && std::memcmp(left, right, size) == 0) {
            return size;
        }
    }
    while (same < size && left[same] == right[same]) {
        ++same;
    }
    return same;
}

// Decimal or exponent notation only: no nan, inf or hexadecimal.
std::optional<long double> parse_number(const std::string& token) {
    if (token.empty() || token.size() > kMaxNumberSize ||
        token.find_first_not_of("0123456789+-.eE") != std::string::npos) {
        return std::nullopt;
    }
    char* end = nullptr;
    const long double value = std::strtold(token.c_str(), &end);
    return *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

// Which blanks count.
enum class Blanks { kAll, kButAtLineEnds, kAsSeparators, kNone };

Blanks blanks_of(const CompareOptions& options) {
    return options.mode == Mode::kLines ? Blanks::kButAtLineEnds
           : options.counts_layout()    ? Blanks::kAll
                                        : Blanks::kAsSeparators;
}

class Comparison {
public:
    // `options` gives the tolerances.
    Comparison(const Blob& output, const Blob& answer, const CompareOptions& options, Blanks blanks,
               bool counts_case)
        : output_(output),
          answer_(answer),
          options_(options),
          blanks_(blanks),
          counts_case_(counts_case) {}

    std::optional<Difference> run() {
        while (true) {
            skip_what_is_the_same();
            const bool in_output = output_.has_more();
            const bool in_answer = answer_.has_more();
            if (!in_output && !in_answer) {
                return std::nullopt;
            }
            const bool output_stops = !in_output || is_blank(*output_.next);
            const bool answer_stops = !in_answer || is_blank(*answer_.next);
            if (in_token_ && blanks_ != Blanks::kNone ? output_stops && answer_stops
                                                      : output_stops || answer_stops) {
                if (const Difference here = offsets(); !pass_blanks()) {
                    return blanks_ == Blanks::kButAtLineEnds ? here : offsets();
                }
            } else if (!counts_case_ && !output_stops && !answer_stops &&
                       to_lower(*output_.next) == to_lower(*answer_.next)) {
                ++output_.next;
                ++answer_.next;
                in_token_ = true;
            } else if (const Difference tokens{output_.token_start(), answer_.token_start()};
                       !skip_close_numbers(tokens)) {
                return tokens;
            }
        }
    }

private:
    void skip_what_is_the_same() {
        while (output_.has_more() && answer_.has_more()) {
            const auto size = static_cast<size_t>(
                std::min(output_.end - output_.next, answer_.end - answer_.next));
            const size_t same = common_prefix(output_.next, answer_.next, size);
            if (same != 0) {
                output_.next += same;
                answer_.next += same;
                in_token_ = !is_blank(output_.next[-1]);
            }
            if (same != size) {
                return;
            }
        }
    }

    Difference offsets() const { return {output_.offset(), answer_.offset()}; }

    // False if the blanks here count.
    bool pass_blanks() {
        return blanks_ == Blanks::kButAtLineEnds ? skip_to_line_ends()
                                                 : blanks_ != Blanks::kAll && skip_blanks();
    }

    // False unless both lines end there.
    bool skip_to_line_ends() {
        output_.skip_blanks_in_line();
        answer_.skip_blanks_in_line();
        if (output_.has_more() && answer_.has_more()) {
            return *output_.next == '\n' && *answer_.next == '\n';
        }
        return skip_blanks();
    }

    // False if only one of the two ends there.
    bool skip_blanks() {
        output_.skip_blanks();
        answer_.skip_blanks();
        in_token_ = false;
        return output_.has_more() == answer_.has_more();
    }

    bool skip_close_numbers(Difference tokens) {
        if (blanks_ == Blanks::kNone ||
            (!options_.absolute_tolerance && !options_.relative_tolerance)) {
            return false;
        }
        const auto found = parse_number(output_.take_number(tokens.in_output));
        const auto expected = parse_number(answer_.take_number(tokens.in_answer));
        in_token_ = true;
        return found && expected &&
               std::abs(*found - *expected) <=
                   std::max<long double>(
                       options_.absolute_tolerance.value_or(0),
                       options_.relative_tolerance.value_or(0) * std::abs(*expected));
    }

    Cursor output_;
    Cursor answer_;
    const CompareOptions& options_;
    Blanks blanks_;
    bool counts_case_;
    bool in_token_ = false;
};

}  // namespace

CompareOptions parse_compare_options(const std::vector<std::string>& flags) {
    CompareOptions options;
    for (size_t i = 0; i < flags.size(); ++i) {
        const std::string& flag = flags[i];
        const bool absolute = flag == "float_tolerance" || flag == "float_absolute_tolerance";
        const bool relative = flag == "float_tolerance" || flag == "float_relative_tolerance";
        if (flag == "case_sensitive") {
            options.case_sensitive = true;
        } else if (flag == "space_change_sensitive") {
            options.space_change_sensitive = true;
        } else if (flag == "lines") {
            options.mode = Mode::kLines;
        } else if (flag == "exact") {
            options.mode = Mode::kExact;
        } else if (flag == "pattern") {
            options.mode = Mode::kPattern;
        } else if (absolute || relative) {
            const auto tolerance = ++i < flags.size() ? parse_number(flags[i]) : std::nullopt;
            if (!tolerance || *tolerance < 0) {
                throw JudgeError(say("compare.needs_number", flag));
            }
            const auto value = static_cast<double>(*tolerance);
            options.absolute_tolerance = absolute ? value : options.absolute_tolerance;
            options.relative_tolerance = relative ? value : options.relative_tolerance;
        } else {
            throw JudgeError(say("compare.unknown_flag", flag));
        }
    }
    return options;
}

std::optional<Difference> find_difference(const Blob& output, const Blob& answer,
                                          const CompareOptions& options) {
    return options.mode == Mode::kPattern
               ? find_mismatch(output, answer, /*counts_case=*/true)
               : Comparison(output, answer, options, blanks_of(options), options.counts_case())
                     .run();
}

Slip find_slip(const Blob& output, const Blob& answer, const CompareOptions& options) {
    if (options.mode == Mode::kPattern) {
        return find_mismatch(output, answer, /*counts_case=*/false) ? Slip::kNone : Slip::kCase;
    }
    const auto agree = [&](Blanks blanks, bool counts_case) {
        return !Comparison(output, answer, options, blanks, counts_case).run();
    };
    // Tolerances need the numbers kept apart.
    const auto agree_in_any_layout = [&](bool counts_case) {
        return options.counts_layout() &&
               (agree(Blanks::kNone, counts_case) ||
                ((options.absolute_tolerance || options.relative_tolerance) &&
                 agree(Blanks::kAsSeparators, counts_case)));
    };
    if (options.counts_case() && agree(blanks_of(options), false)) {
        return Slip::kCase;
    }
    if (!agree_in_any_layout(false)) {
        return Slip::kNone;
    }
    return agree_in_any_layout(options.counts_case()) ? Slip::kLayout : Slip::kCaseAndLayout;
}

Judgement compare(const Blob& output, const Blob& answer, const CompareOptions& options) {
    const std::optional<Difference> difference = find_difference(output, answer, options);
    return difference ? describe_difference(output, answer, *difference, options)
                      : Judgement{.accepted = true};
}

}  // namespace judge::check
