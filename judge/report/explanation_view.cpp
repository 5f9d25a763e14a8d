#include "report/explanation_view.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/growth_view.hpp"
#include "report/picture_view.hpp"
#include "report/result_view.hpp"
#include "report/wording.hpp"

namespace judge {
namespace {

std::string render_counterexample(const Display& display, const Counterexample& counterexample,
                                  const Result& result, bool by_checker) {
    return join_pieces(
        {display.paragraph(counterexample_title(counterexample), 0, Style::kAccent) +
             display.paragraph(counterexample_remark(counterexample, result), 0, Style::kDim),
         render_evidence(display, counterexample.evidence, by_checker),
         render_what_is_wrong(display, counterexample.message),
         counterexample.picture ? render_picture(display, *counterexample.picture, 2) : ""});
}

std::string render_crash(const Display& display, const Crash& crash, const Result& result) {
    std::string rendered = display.paragraph(crash_title(crash, result), 0, Style::kAccent);
    if (crash.line != 0) {
        constexpr size_t kLongestCode = 200;
        const std::string code =
            cut_to_width(printable_line(trim(crash.source_line)), kLongestCode);
        const size_t digits = std::to_string(crash.line).size();
        std::string mark = display.paint(Style::kBad, ">");
        std::string number = std::to_string(crash.line);
        for (const std::string& piece : display.lines_of(code, digits + 7)) {
            const std::string margin = fmt::format("{:>{}} │", std::exchange(number, ""), digits);
            rendered +=
                fmt::format("  {} {} {}\n", std::exchange(mark, " "),
                            display.paint(Style::kDim, margin), display.paint(Style::kBold, piece));
        }
    }
    return rendered + display.paragraph(crash.message, 2);
}

// Warnings are worth the room only when nothing better names the cause.
bool needs_diagnostics(const Result& result, const Explanation& explanation) {
    return result.verdict == Verdict::kCE ||
           (explanation.hints.empty() && !explanation.crash && !explanation.growth);
}

}  // namespace

Text counterexample_title(const Counterexample& counterexample) {
    return say(counterexample.is_minimal ? "why.smallest_input" : "why.input");
}

Text counterexample_remark(const Counterexample& counterexample, const Result& result) {
    Text origin =
        counterexample.from_test.empty() ? Text() : say("why.from_test", counterexample.from_test);
    if (counterexample.verdict == result.verdict) {
        return origin;
    }
    return (origin.empty() ? origin : origin + "\n") +
           say("why.other_verdict", verdict_label(counterexample.verdict));
}

Text hints_title(std::span<const Hint> hints) {
    return say(hints.size() == 1 ? "why.hint" : "why.hints");
}

Text crash_title(const Crash& crash, const Result& result) {
    return crash.line == 0 ? say("why.crash") : say("why.crash_at", result.source_name, crash.line);
}

std::string render_hints(const Display& display, std::span<const Hint> hints) {
    if (hints.empty()) {
        return "";
    }
    std::string rendered = display.paragraph(hints_title(hints), 0, Style::kAccent);
    for (const Hint& hint : hints) {
        std::string lead = "  " + display.paint(Style::kWarning, "→") + " ";
        for (const std::string& line : display.lines_of(hint.message, 4)) {
            rendered += std::exchange(lead, "    ") + line + "\n";
        }
    }
    return rendered;
}

std::string render_command(const Display& display, const Text& purpose,
                           const std::string& command) {
    return command.empty()
               ? ""
               : display.paragraph(purpose) + "  " + display.words(command, Style::kAccent) + "\n";
}

std::string render_explanation(const Display& display, const Result& result,
                               const Explanation& explanation, bool by_checker,
                               const std::string& replay) {
    const std::string note = display.paragraph(explanation.note, 0, Style::kWarning);
    const std::optional<Counterexample>& found = explanation.counterexample;
    return join_pieces(
        {display.paragraph(title_of(result), 0, Style::kBold) + render_verdict(display, result),
         result.verdict == Verdict::kAC ? display.paragraph(say("why.accepted")) : "",
         needs_diagnostics(result, explanation)
             ? render_diagnostics(display, result.diagnostics, result.verdict == Verdict::kCE)
             : "",
         found ? render_counterexample(display, *found, result, by_checker)
               : join_pieces({note, render_first_failure(display, result, by_checker)}),
         render_hints(display, explanation.hints),
         explanation.crash ? render_crash(display, *explanation.crash, result) : "",
         explanation.growth ? render_growth(display, *explanation.growth) : "", found ? note : "",
         render_command(display, say("why.replay"), replay)});
}

}  // namespace judge
