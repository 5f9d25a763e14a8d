#include "report/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::report {

std::string format_score(double score, double max_score) {
    return format_points(score) + " / " + format_points(max_score);
}

std::string format_run_time(Duration time) {
    return time < 1s ? fmt::format("{} ms", to_milliseconds(time))
                     : fmt::format("{:.2f} s", to_seconds(time));
}

Style style_of(Verdict verdict) {
    switch (verdict) {
        case Verdict::kAC:
            return Style::kGood;
        case Verdict::kJE:
            return Style::kWarning;
        case Verdict::kSkip:
            return Style::kDim;
        default:
            return Style::kBad;
    }
}

Text verdict_label(Verdict verdict) {
    if (verdict == Verdict::kSkip) {
        return "- " + problem::name_of(verdict);
    }
    const char* mark = verdict == Verdict::kAC ? "✓" : verdict == Verdict::kJE ? "!" : "✗";
    return say("result.verdict", mark, problem::name_of(verdict), problem::code_of(verdict));
}

Text caption_of(const engine::Pane& pane, const engine::Evidence& evidence, bool takes_others) {
    using Role = engine::Pane::Role;
    const auto of_file = [&](const char* key) {
        const Text caption = say(key, pane.name);
        return pane.is_bytes     ? say("pane.bytes", caption)
               : pane.is_pattern ? say("pane.pattern", caption)
                                 : caption;
    };
    switch (pane.role) {
        case Role::kCommand:
            return say("pane.command");
        case Role::kGivenFile:
            return of_file("pane.given_file");
        case Role::kInput:
            return say("result.input");
        case Role::kInteractorInput:
            return say("interactive.input");
        case Role::kExpectedOutput:
            return pane.is_pattern ? say("pane.pattern", say("result.expected"))
                                   : say(takes_others ? "result.one_expected" : "result.expected");
        case Role::kPromptedOutput:
            return say("result.output");
        case Role::kOutput:
            return say(evidence.has(Role::kPromptedOutput) ? "pane.without_prompts"
                                                           : "result.output");
        case Role::kExpectedFile:
            return of_file("pane.expected_file");
        case Role::kWrittenFile:
            return of_file("pane.written_file");
        case Role::kTestSource:
            return say("pane.test_source", pane.name);
        case Role::kExpectedValue:
            return say("pane.expected_value");
        case Role::kActualValue:
            return pane.name.empty() ? say("pane.actual_value") : say("pane.value_of", pane.name);
    }
    return {};
}

Text full_message(const engine::TestResult& test) {
    return test.message == say("checker.silent") && !test.staff_message.empty()
               ? test.message + ": " + test.staff_message
               : test.message;
}

Peak peak_of(std::span<const engine::TestResult> tests) {
    Peak peak;
    for (const engine::TestResult& test : tests) {
        peak = {std::max(peak.cpu, test.cpu), std::max(peak.memory, test.memory)};
    }
    return peak;
}

Text first_lines(std::string_view bytes, size_t count) {
    constexpr size_t kLongestLine = 300;
    const std::vector<std::string_view> lines = split_lines(bytes);
    std::string shown;
    for (const std::string_view line : std::span(lines).first(std::min(count, lines.size()))) {
        shown += cut_to_width(printable_block(line.substr(0, 8 * kLongestLine)), kLongestLine);
        shown += '\n';
    }
    return lines.size() > count ? shown + say("excerpt.more", lines.size() - count) + "\n" : shown;
}

}  // namespace judge::report
