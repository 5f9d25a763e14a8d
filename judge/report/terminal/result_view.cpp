#include "report/terminal/result_view.hpp"

#include <algorithm>
#include <iterator>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/excerpt.hpp"
#include "report/wording.hpp"

namespace judge::report {
namespace {

constexpr size_t kErrorLines = 20;
constexpr size_t kWarningLines = 8;
constexpr size_t kInputLines = 12;
constexpr size_t kOutputLines = 9;
constexpr size_t kErrorOutputLines = 8;

std::string titled(const Display& display, const Text& title, const std::string& body) {
    return display.paragraph(title, 2, Style::kBold) + body;
}

// A long line takes several rows of the screen, though first_lines() keeps it to a few.
size_t lines_that_fill(const Display& display, std::string_view text, size_t rows) {
    constexpr size_t kMostRowsPerLine = 4;
    size_t count = 0;
    size_t used = 0;
    for (const std::string_view line : split_lines(text)) {
        if ((used += std::min(kMostRowsPerLine, 1 + line.size() / display.width)) > rows) {
            break;
        }
        ++count;
    }
    return count;
}

}  // namespace

Text title_of(const Result& result) {
    return result.problem + " · " + result.source_name;
}

Text limits_of(const Result& result) {
    const problem::ProblemLimits& limits = result.record.limits;
    return limits.memory == 0
               ? Text()
               : say(result.record.has_test_limits ? "result.usual_limits" : "result.limits",
                     format_seconds(limits.time), format_size(limits.memory));
}

Text why_blocked(const engine::GroupResult& group) {
    return group.blocked_by.empty() ? Text()
                                    : say("result.blocked", group.group.name, group.blocked_by);
}

std::vector<Cell> group_row(const Result& result, size_t index) {
    const engine::GroupResult& group = result.groups[index];
    std::vector<engine::TestResult> tests;
    std::ranges::copy_if(result.tests, std::back_inserter(tests),
                         [&](const engine::TestResult& test) { return test.group == index; });
    const auto failure = std::ranges::find_if(
        tests, [](const engine::TestResult& test) { return test.verdict != Verdict::kAC; });
    const Verdict verdict = failure != tests.end() ? failure->verdict
                            : group.passed         ? Verdict::kAC
                                                   : Verdict::kSkip;
    const auto passed = std::ranges::count(tests, Verdict::kAC, &engine::TestResult::verdict);
    const Peak peak = peak_of(tests);
    const bool was_measured = peak.memory != 0;
    return {{group.group.name},
            {verdict_label(verdict), style_of(verdict)},
            {Text(passed) + " / " + Text(tests.size())},
            {group.group.points > 0 ? format_score(group.score, group.group.points) : "-"},
            {was_measured ? format_run_time(peak.cpu) : "-"},
            {was_measured ? format_size(peak.memory) : "-"}};
}

std::string render_diagnostics(const Display& display, std::string_view diagnostics, bool failed) {
    if (trim(diagnostics).empty()) {
        return "";
    }
    std::string rendered = display.paragraph(say(failed ? "result.errors" : "result.warnings"), 0,
                                             failed ? Style::kBad : Style::kWarning);
    // Not wrapped, so that the compiler's carets stay under what they point at.
    const Text shown = first_lines(
        diagnostics, lines_that_fill(display, diagnostics, failed ? kErrorLines : kWarningLines));
    for (const std::string_view line : split_lines(shown.in(display.locale))) {
        const bool is_error = contains(line, "error:") || contains(line, "Error:");
        rendered += "  " + display.paint(is_error ? Style::kBold : Style::kPlain, line) + "\n";
    }
    return rendered;
}

std::string render_groups(const Display& display, const Result& result) {
    if (result.tests.empty()) {
        return "";
    }
    Table table({{say("column.group")},
                 {say("column.verdict")},
                 {say("column.passed"), Align::kRight},
                 {say("column.score"), Align::kRight},
                 {say("column.time"), Align::kRight, /*optional=*/true},
                 {say("column.memory"), Align::kRight, /*optional=*/true}});
    for (size_t group = 0; group < result.groups.size(); ++group) {
        table.add(group_row(result, group));
    }
    std::string blocked;
    for (const engine::GroupResult& group : result.groups) {
        blocked += display.paragraph(why_blocked(group), 2);
    }
    return table.render(display, 2) + blocked +
           display.paragraph(why_skipped(result), 2, Style::kDim);
}

Text why_skipped(const Result& result) {
    const auto stops = [](const engine::TestResult& test, const engine::TestResult& next) {
        return is_failure(test.verdict) && next.verdict == Verdict::kSkip &&
               next.group == test.group;
    };
    return std::ranges::adjacent_find(result.tests, stops) == result.tests.end()
               ? Text()
               : say("result.groups_stop");
}

std::string render_first_failure(const Display& display, const Result& result, bool takes_others) {
    if (!result.first_failure) {
        return display.paragraph(result.message);
    }
    const engine::TestResult& test = result.tests.at(*result.first_failure);
    const std::string heading = display.paragraph(
        say("result.first_failure", test.name_and_title()), 0, style_of(test.verdict));
    if (!result.evidence || result.verdict == Verdict::kJE) {
        return heading +
               display.paragraph(test.is_withheld ? say("result.hidden") : result.message, 2);
    }
    // The message comes last, so that it is still in sight on a small screen.
    return join_pieces(
        {heading, render_evidence(display, *result.evidence, takes_others),
         render_what_is_wrong(display,
                              test.staff_message.empty() ? result.message : full_message(test))});
}

std::string render_what_is_wrong(const Display& display, const Text& message) {
    return message.empty()
               ? ""
               : titled(display, say("result.what_is_wrong"), display.paragraph(message, 4));
}

std::string render_panes(const Display& display, const engine::Evidence& evidence,
                         bool takes_others,
                         const std::function<bool(const engine::Pane&)>& is_shown) {
    using Role = engine::Pane::Role;
    std::vector<std::string> pieces;
    for (const engine::Pane& pane : evidence.panes) {
        if (!is_shown(pane)) {
            continue;
        }
        const bool is_given = pane.role == Role::kInput || pane.role == Role::kInteractorInput ||
                              pane.role == Role::kGivenFile || pane.role == Role::kTestSource;
        // A command is neither numbered nor wrapped, so that it can be copied.
        const std::string body =
            pane.role == Role::kCommand
                ? "    " + printable_line(trim(pane.text.text())) + "\n"
                : render_excerpt(display, pane.text, pane.mark,
                                 is_given ? kInputLines : kOutputLines, pane.lines_before);
        pieces.push_back(titled(display, caption_of(pane, evidence, takes_others), body));
    }
    return join_pieces(pieces);
}

std::string render_evidence(const Display& display, const engine::Evidence& evidence,
                            bool takes_others) {
    return join_pieces(
        {render_panes(display, evidence, takes_others, [](const engine::Pane&) { return true; }),
         render_error_output(display, evidence.error_output)});
}

std::string render_error_output(const Display& display, std::string_view error_output) {
    if (trim(error_output).empty()) {
        return "";
    }
    // Both ends: an exception is named first in Java and last in Python.
    const std::vector<std::string_view> lines = split_lines(error_output);
    constexpr size_t kEnd = kErrorOutputLines / 2;
    const size_t left_out = lines.size() > kErrorOutputLines + 1 ? lines.size() - 2 * kEnd : 0;
    std::string body;
    for (size_t i = 0; i < lines.size(); ++i) {
        if (i == kEnd && left_out != 0) {
            body += display.paragraph("⋮", 4, Style::kDim);
            i += left_out;
        }
        body += "    " + cut_to_width(printable_block(lines[i]), 2 * display.room_after(4)) + "\n";
    }
    return titled(display, say("result.error_output"), body);
}

std::string render_verdict(const Display& display, const Result& result) {
    const std::string label =
        display.words(verdict_label(result.verdict), style_of(result.verdict));
    if (result.verdict == Verdict::kJE) {
        return label + "\n" + display.paragraph(say("result.not_your_fault"), 2);
    }
    const Text score = say("result.score", format_score(result.score, result.max_score));
    return label + "   " + display.words(score, Style::kBold) + "\n";
}

std::string join_pieces(const std::vector<std::string>& pieces) {
    std::string joined;
    for (const std::string& piece : pieces) {
        joined += joined.empty() || piece.empty() ? piece : "\n" + piece;
    }
    return joined;
}

std::string render_result(const Display& display, const Result& result, bool takes_others,
                          const std::vector<std::string>& advice) {
    return join_pieces(
        {display.paragraph(title_of(result), 0, Style::kBold) +
             display.paragraph(limits_of(result), 0, Style::kDim),
         render_diagnostics(display, result.diagnostics, result.has_compile_errors()),
         render_groups(display, result), render_first_failure(display, result, takes_others),
         join_pieces(advice), render_verdict(display, result)});
}

}  // namespace judge::report
