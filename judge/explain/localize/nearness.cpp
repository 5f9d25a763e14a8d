#include "explain/localize/nearness.hpp"

#include <algorithm>
#include <array>

#include "base/strings.hpp"
#include "explain/counterexample/given.hpp"

namespace judge::explain {
namespace {

constexpr Bytes kLargestOutputToMeasure = 16 * kKiB;

// Every number becomes a nought, with as many decimals as it had.
std::string with_numbers_blanked(std::string_view text) {
    std::string form;
    const auto is_digit_at = [&](size_t at) { return at < text.size() && is_digit(text[at]); };
    for (size_t at = 0; at < text.size();) {
        const bool is_sign = text[at] == '-' && is_digit_at(at + 1) && !is_digit_at(at - 1);
        if (!is_sign && !is_digit_at(at)) {
            form += text[at++];
            continue;
        }
        at = std::min(text.find_first_not_of("0123456789", at + 1), text.size());
        form += '0';
        if (is_digit_at(at + 1) && text[at] == '.') {
            for (form += text[at++]; is_digit_at(at); ++at) {
                form += '0';
            }
        }
    }
    return form;
}

std::ptrdiff_t count_breaks(std::string_view text) {
    return std::ranges::count(text.substr(0, text.find_last_not_of(" \t\r\n") + 1), '\n');
}

size_t count_strays(std::string_view output, const std::string& answer) {
    std::array<bool, 256> is_known{};
    for (const char c : answer + "0. \t\r\n") {
        is_known.at(static_cast<unsigned char>(c)) = true;
    }
    return static_cast<size_t>(std::ranges::count_if(
        output, [&](char c) { return !is_known.at(static_cast<unsigned char>(c)); }));
}

}  // namespace

Nearness nearness_of(std::string_view output, std::string_view answer,
                     const check::CompareOptions& options) {
    const auto form_of = [&](std::string_view text) {
        return with_numbers_blanked(options.counts_case() ? std::string(text) : to_lower(text));
    };
    const std::string form = form_of(output);
    const std::string right_form = form_of(answer);
    return {check::compare(Blob::of(output), Blob::of(answer), options).in_answer.line,
            static_cast<size_t>(std::abs(count_breaks(output) - count_breaks(answer))),
            !check::find_difference(Blob::of(form), Blob::of(right_form), options),
            count_strays(form, right_form)};
}

std::optional<Nearness> nearness_of(const Problem& problem, const engine::TestCase& test,
                                    const Blob& output) {
    if (!problem.harness->takes_input || problem.checker || problem.has_prompts ||
        problem.is_on_terminal || !test.judges_output || !test.expected_files.empty() ||
        std::max(output.size(), test.answer.size()) > kLargestOutputToMeasure) {
        return std::nullopt;
    }
    const check::CompareOptions options = compare_options_on(problem, test);
    if (options.mode == check::Mode::kPattern) {
        return std::nullopt;
    }
    const std::string text = output.text();
    const std::string answer = test.answer.text();
    // With the right output, it is the exit status that is wrong.
    return check::find_difference(output, test.answer, options)
               ? std::optional(nearness_of(text, answer, options))
               : std::nullopt;
}

}  // namespace judge::explain
