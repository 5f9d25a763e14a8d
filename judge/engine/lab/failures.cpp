#include "engine/lab/failures.hpp"

#include <re2/re2.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/lab/test_text.hpp"
#include "syntax/lexer.hpp"

namespace judge::engine {
namespace {

constexpr size_t kValueColumns = 120;
constexpr size_t kLongestWords = 2 * kKiB;

struct Side {
    std::string text;  // in the test's source; may be empty
    std::string value;
};

// Frameworks and authors differ in which side they put first, so only the source can tell.
int signs_of_being_expected(const Side& side) {
    static const RE2 plain_word("(?i)true|false|none|null|nullptr|std|string|vector", RE2::Latin1);
    static const RE2 telling_word("(?i).*(expect|want|correct).*|approx", RE2::Latin1);
    bool is_literal = !side.text.empty();
    bool is_named = false;
    for (const syntax::Lexeme& lexeme : syntax::lex_all(side.text, ".cpp")) {
        const std::string word(lexeme.text);
        if (lexeme.kind == syntax::Lexeme::Kind::kWord) {
            is_literal = is_literal && RE2::FullMatch(word, plain_word);
            is_named = is_named || RE2::FullMatch(word, telling_word);
        }
    }
    return is_literal || side.text == side.value ? 2 : is_named ? 1 : 0;
}

struct Values {
    Side first;  // what came, if `is_told`
    Side second;
    bool is_told = false;
};

std::optional<Values> two_values(const LabRecord& failure) {
    const Side left{std::string(trim(failure["left_text"])), failure["left"]};
    const Side right{std::string(trim(failure["right_text"])), failure["right"]};
    if (failure.has("expected")) {
        return Values{{left.text, failure["actual"]}, {"", failure["expected"]}, true};
    }
    if (!failure.has("right")) {
        return std::nullopt;
    }
    const int lead = signs_of_being_expected(left) - signs_of_being_expected(right);
    const bool is_equality = failure["op"] == "==" || failure["op"] == "is";
    return !is_equality || lead == 0 ? Values{left, right}
           : lead > 0                ? Values{right, left, true}
                                     : Values{left, right, true};
}

std::string brief(std::string_view value) {
    return cut_to_width(printable_line(value), kValueColumns);
}

Text words_of_assertion(const LabRecord& failure) {
    const std::string op = failure["op"];
    if (const std::optional<Values> values = two_values(failure)) {
        const auto& [first, second, is_told] = *values;
        return !is_told ? say("unit.relation", brief(first.text + " " + op + " " + second.text),
                              brief(first.value), brief(second.value))
               : first.text.empty() ? say("unit.expected", brief(second.value), brief(first.value))
                                    : say("unit.should_be", brief(first.text), brief(second.value),
                                          brief(first.value));
    }
    if (failure.has("left")) {
        return say("unit.should_be", brief(trim(failure["left_text"])), op, brief(failure["left"]));
    }
    const std::string message(trim(failure["message"]).substr(0, kLongestWords));
    return message.empty() ? say("unit.failed") : say("unit.failed_with", message);
}

// Where two values first differ.
check::Place first_difference(std::string_view text, std::string_view other) {
    const std::string_view same(text.begin(), std::ranges::mismatch(text, other).in1);
    const size_t start = same.find_last_of(" \n") + 1;  // of the word
    return {static_cast<size_t>(std::ranges::count(same, '\n')) + 1,
            start - (same.rfind('\n') + 1)};
}

}  // namespace

Outcome outcome_of_failure(const LabRecord& failure, const problem::ProblemLimits& limits) {
    const std::string kind = failure["kind"];
    const std::string name = brief(failure["name"]);
    if (kind == "missing" || kind == "absent") {
        return {Verdict::kCE, kind == "missing" ? say("unit.missing", name) : say("unit.absent")};
    }
    if (kind == "unbuilt") {
        return {Verdict::kCE, say("unit.not_built", failure["message"])};
    }
    if (kind == "memory" || kind == "stack") {
        return {Verdict::kMLE, say("run." + kind, format_size(limits.memory))};
    }
    if (kind == "tampered") {
        return {Verdict::kRE, say("unit.tampered", name)};
    }
    if (kind == "skipped") {
        return {Verdict::kWA, say("unit.skipped")};
    }
    const Text place = failure["file"].empty() || failure.number("line") == 0
                           ? Text()
                           : Text(brief(plain_path(failure["file"])) + ":" +
                                  std::to_string(failure.number("line")) + ": ");
    if (kind == "error") {
        return {Verdict::kRE, place + say("run.exception", brief(trim(failure["message"])))};
    }
    const std::string note(trim(failure["note"]).substr(0, kLongestWords));
    return {Verdict::kWA, place + words_of_assertion(failure) + (note.empty() ? "" : "\n" + note)};
}

std::vector<Pane> value_panes(const LabRecord& failure) {
    const std::optional<Values> values = two_values(failure);
    if (!values || failure["kind"] != "assertion") {
        return {};
    }
    const auto pane = [&](Pane::Role role, const Side& side, const Side& other) {
        const bool is_long = side.value.size() + other.value.size() > kValueColumns / 4;
        return Pane{.role = role,
                    .text = Blob::of(side.value + "\n"),
                    .mark = is_long && (values->is_told || failure["op"] == "==")
                                ? first_difference(side.value, other.value)
                                : check::Place(),
                    .name = role == Pane::Role::kActualValue ? brief(side.text) : ""};
    };
    const auto& [first, second, is_told] = *values;
    if (is_told) {
        return {pane(Pane::Role::kExpectedValue, second, first),
                pane(Pane::Role::kActualValue, first, second)};
    }
    return {pane(Pane::Role::kActualValue, first, second),
            pane(Pane::Role::kActualValue, second, first)};
}

}  // namespace judge::engine
