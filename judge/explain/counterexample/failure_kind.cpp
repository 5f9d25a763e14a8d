#include "explain/counterexample/failure_kind.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "explain/counterexample/given.hpp"
#include "input_format/reading.hpp"

namespace judge::explain {
namespace {

constexpr Bytes kLongestWordRead = 64;
constexpr Bytes kInputLookedAt = 4 * kKiB;

// The exception's name, in a language that has them.
std::string kind_of_crash(const std::string& error_output) {
    for (const std::string& word : split_words(replace_all(error_output, ":", " "))) {
        if (word.ends_with("Error") || (word.ends_with("Exception") && word != "Exception")) {
            return word;
        }
    }
    return "";
}

// Without its numbers and quotations, which may run on to the end.
std::string wording_of(const std::string& message) {
    std::string wording;
    for (const std::string& word : split_words(message.substr(0, message.find('\n')))) {
        if (word.find_first_of("\"'`") == 0) {
            break;
        }
        if (std::ranges::none_of(word, is_digit) && word.size() > 2) {
            wording += word.substr(0, word.find_last_not_of("s.,:;") + 1) + " ";  // singular
        }
    }
    return wording;
}

std::string word_at(const Blob& file, Bytes offset) {
    std::string buffer(kLongestWordRead, '\0');
    std::string_view text = file.read_at(offset, buffer);
    return std::string(input_format::take_word(text));
}

std::string kind_of_difference(const Problem& problem, const engine::TestCase& test,
                               const Blob& output, const Blob& answer) {
    if (expects_pattern(problem, test)) {
        return "";
    }
    // The layout is a fault of its own only where nothing else is wrong.
    check::CompareOptions options = compare_options_on(problem, test);
    const std::optional<check::Difference> difference =
        check::find_difference(output, answer, options);
    if (difference && check::find_slip(output, answer, options) != check::Slip::kNone) {
        return "case or layout";
    }
    options.mode = check::Mode::kTokens;
    const check::Difference at =
        check::find_difference(output, answer, options).value_or(check::Difference());
    const std::string got = word_at(output, at.in_output);
    const std::string wanted = word_at(answer, at.in_answer);
    const auto is_number = [](const std::string& word) {
        return !word.empty() && is_digit(word.back()) && (is_digit(word[0]) || word[0] == '-');
    };
    if (is_number(got) && is_number(wanted)) {
        // An overflow wraps either way, and a wrong -1 is another slip than a count that is off.
        return got == "-1" ? "number for none" : wanted == "-1" ? "none for number" : "numbers";
    }
    // Where the input has no letters, a word is the program's own.
    const bool may_echo = std::ranges::any_of(given_text(test, kInputLookedAt),
                                              [](char c) { return to_lower(c) >= 'a'; });
    const auto kind_of_word = [&](const std::string& word) -> std::string {
        const bool varies = may_echo || std::ranges::any_of(word, is_digit) ||
                            !std::ranges::all_of(word, [](char c) { return to_lower(c) >= 'a'; });
        return word.empty() ? "nothing" : varies ? "something" : to_lower(word);
    };
    return kind_of_word(got) + " for " + kind_of_word(wanted);
}

std::string kind_of_wrong_answer(const Problem& problem, const engine::TestRun& run) {
    using Role = engine::Pane::Role;
    const engine::Evidence& evidence = *run.evidence;
    if (problem.checker) {
        return wording_of(run.result.message.english());
    }
    if (const engine::Pane* expected = evidence.find(Role::kExpectedFile)) {
        const engine::Pane* written = evidence.find(Role::kWrittenFile);
        return "file: " +
               (written == nullptr ? "none"
                : expected->is_bytes
                    ? "bytes"
                    : kind_of_difference(problem, run.test, written->text, expected->text));
    }
    return run.test.judges_output
               ? kind_of_difference(problem, run.test, evidence.output(), evidence.answer())
               : "status";
}

}  // namespace

std::string kind_of_failure(const Problem& problem, const engine::TestRun& run) {
    if (run.result.verdict != Verdict::kRE && run.result.verdict != Verdict::kWA) {
        return "";
    }
    std::string kind = run.result.verdict == Verdict::kRE
                           ? kind_of_crash(run.evidence->error_output)
                           : kind_of_wrong_answer(problem, run);
    if (!run.test.is_command()) {
        return kind;
    }
    // A program that turns a command down has not crashed on it.
    if (kind.empty() && run.result.verdict == Verdict::kRE) {
        kind = wording_of(run.result.message.english());
    }
    return kind + ", for status " + std::to_string(run.test.status.value_or(0));
}

}  // namespace judge::explain
