#include "exchange/export/gradescope_results.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/shell_line.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/json_report.hpp"
#include "report/terminal/explanation_view.hpp"
#include "report/terminal/result_view.hpp"
#include "report/wording.hpp"
#include "term/view.hpp"

namespace judge::exchange {
namespace {

// Without the formats, Gradescope would read `vector<int>` as markup.
Json results_with(double score, bool graded, const std::string& output, Json tests) {
    return {{"score", report::number_json(score)},
            {"output", output},
            {"output_format", "text"},
            {"test_output_format", "text"},
            {"test_name_format", "text"},
            {"stdout_visibility", "hidden"},
            {"extra_data", {{"graded", graded}}},
            {"tests", std::move(tests)}};
}

// The format demands a score. But Gradescope keeps the total from students while any row is
// hidden, so the row for staff also keeps this 0 from being shown as a mark.
Json results_without_mark(const Text& for_student, const Text& heading, const Text& for_staff,
                          Locale locale) {
    const report::Display display{.locale = locale};
    const Json row{{"name", display.words(heading)},
                   {"status", "failed"},
                   {"visibility", "hidden"},
                   {"output", display.paragraph(for_staff)}};
    return results_with(0, false, display.paragraph(for_student), Json::array({row}));
}

// Titles say what each test checks, so they are worth a line each.
std::string list_titled_tests(const report::Display& display, const Result& result, size_t group) {
    std::string lines;
    for (const engine::TestResult& test : result.tests) {
        if (test.group == group && !test.title.empty()) {
            lines += display.paragraph(test.title + ": " + report::verdict_label(test.verdict), 2);
        }
    }
    return lines;
}

// Only the failure that decided the verdict has evidence.
std::string describe_later_failure(const report::Display& display, const Problem& problem,
                                   const engine::TestResult& failed) {
    const auto test = std::ranges::find(problem.tests, failed.name, &problem::Test::name);
    const bool has_args = !failed.is_withheld && test != problem.tests.end() && !test->args.empty();
    return display.paragraph(say("result.first_failure", failed.name_and_title())) +
           (has_args ? display.paragraph(say("gradescope.args", shell_line(test->args)), 2) : "") +
           display.paragraph(failed.message, 2);
}

// All of a lab's tests are run, and each says something of its own.
std::string list_other_failures(const report::Display& display, const Result& result,
                                size_t first) {
    constexpr size_t kMostListed = 50;
    std::string lines;
    for (size_t i = first + 1, listed = 0; i < result.tests.size() && listed < kMostListed; ++i) {
        if (const engine::TestResult& test = result.tests[i];
            test.group == result.tests[first].group && test.verdict != Verdict::kAC) {
            lines += display.paragraph(report::verdict_label(test.verdict) + "  " + test.name) +
                     display.paragraph(test.message, 2);
            ++listed;
        }
    }
    return lines.empty() ? lines : "\n" + lines;
}

std::string describe_group(const report::Display& display, const Problem& problem,
                           const term::ResultView& view, size_t group) {
    const Result& result = view->result;
    if (result.groups[group].group.hidden) {
        return display.paragraph(say("gradescope.hidden"));
    }
    const auto failed = std::ranges::find_if(result.tests, [&](const engine::TestResult& test) {
        return test.group == group && test.verdict != Verdict::kAC;
    });
    const std::string summary = display.paragraph(report::why_blocked(result.groups[group])) +
                                list_titled_tests(display, result, group);
    if (failed == result.tests.end()) {
        return result.groups[group].passed
                   ? display.paragraph(report::verdict_label(Verdict::kAC)) + summary
                   : "";
    }
    const auto first = static_cast<size_t>(failed - result.tests.begin());
    const bool decided = result.first_failure == first;
    return display.paragraph(report::verdict_label(failed->verdict)) + summary +
           (decided ? report::render_first_failure(display, result, problem.takes_other_answers())
                    : describe_later_failure(display, problem, *failed)) +
           (problem.harness->takes_input ? "" : list_other_failures(display, result, first));
}

// The first failure is in its group's row already.
std::string describe_explanation(const report::Display& display, const term::ResultView& view,
                                 std::span<const intake::ShownFile> files, bool takes_others) {
    const auto& [result, explanation] = *view;
    const std::optional<explain::Counterexample>& found = explanation.counterexample;
    return report::join_pieces(
        {found ? report::render_counterexample(display, *found, result, takes_others) : "",
         report::render_causes(display, result, explanation, files),
         display.paragraph(explanation.note)});
}

}  // namespace

bool may_explain_on_gradescope(const Result& result) {
    return result.verdict == Verdict::kCE ||
           explain::test_to_explain(result, explain::Reader::kStudent);
}

Json graded_results(const Problem& problem, const explain::ExplainedResult& whole,
                    std::span<const intake::ShownFile> files, Locale locale) {
    if (whole.result.verdict == Verdict::kJE) {
        return ungraded_results(whole.result.message, locale);
    }
    const term::ResultView view = term::view_for({term::Audience::kStudent, &problem}, whole);
    const Result& result = view->result;
    const bool takes_others = problem.takes_other_answers();
    const report::Display display{.locale = locale};
    Json rows = Json::array();
    for (size_t index = 0; index < result.groups.size(); ++index) {
        const engine::GroupResult& group = result.groups[index];
        rows.push_back({{"name", printable_line(group.group.name)},
                        {"score", report::number_json(group.score)},
                        {"max_score", report::number_json(group.group.points)},
                        {"status", group.passed && group.blocked_by.empty() ? "passed" : "failed"},
                        {"output", describe_group(display, problem, view, index)}});
    }
    // Any other verdict may be that of a hidden test.
    const bool is_unbuilt = result.verdict == Verdict::kCE;
    const std::string output = report::join_pieces(
        {display.paragraph(say("gradescope.judged", result.source_name,
                               report::format_score(result.score, result.max_score))),
         is_unbuilt ? display.paragraph(report::verdict_label(Verdict::kCE)) +
                          display.paragraph(result.message)
                    : "",
         report::render_diagnostics(display, result.diagnostics, is_unbuilt),
         may_explain_on_gradescope(result)
             ? describe_explanation(display, view, files, takes_others)
             : ""});
    return results_with(result.score, true, output, std::move(rows));
}

Json refused_results(const Text& reason, Locale locale) {
    return results_without_mark(say("gradescope.unclear", reason), say("gradescope.unjudged"),
                                reason, locale);
}

Json ungraded_results(const Text& fault, Locale locale) {
    return results_without_mark(say("gradescope.not_graded"), say("gradescope.fault"), fault,
                                locale);
}

}  // namespace judge::exchange
