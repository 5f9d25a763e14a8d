#include "report/ci/github.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/ci/workflow_guard.hpp"
#include "report/markdown/markdown.hpp"
#include "report/wording.hpp"

namespace judge::report {
namespace {

constexpr size_t kAnnotationsPerLevel = 10;
constexpr size_t kLinesPerFinding = 15;
constexpr size_t kSummarySize = 900 * kKiB;  // GitHub drops a summary of more than 1 MiB

std::string escape_data(std::string_view bytes) {
    // The runner logs the message after it has unescaped it, so the message is defused too.
    const std::string text = WorkflowGuard().defuse(printable(bytes));
    return replace_all(replace_all(text, "%", "%25"), "\n", "%0A");
}

std::string escape_property(std::string_view bytes) {
    return replace_all(replace_all(escape_data(bytes), ":", "%3A"), ",", "%2C");
}

std::string shortened_message(const Finding& finding, Locale locale) {
    return std::string(trim(first_lines(finding.message.in(locale), kLinesPerFinding).in(locale)));
}

std::string summary_row(const engine::SolutionCheck& check) {
    constexpr std::string_view kMarks[] = {"✅", "❌", "➖", "⚠️"};  // in the order of Status
    const Result& result = check.result;
    return fmt::format("| {} | {} | {} | {} | {} | {} |\n",
                       kMarks[static_cast<size_t>(check.status)],
                       markdown_code(check.solution.name), check.solution.expected.codes(),
                       problem::code_of(result.verdict), format_points(result.score),
                       format_run_time(peak_of(result.tests).cpu));
}

}  // namespace

std::string github_annotations(const Tally& tally, const fs::path& repository, Locale locale) {
    std::string commands;
    size_t errors = 0;
    size_t warnings = 0;
    if (tally.nothing_to_judge) {
        commands += "::error::" + escape_data(say("all.nothing").in(locale)) + "\n";
        ++errors;
    }
    for (const Finding& finding : tally.findings) {
        const bool is_error = finding.is_failure();
        if (++(is_error ? errors : warnings) > kAnnotationsPerLevel) {
            continue;
        }
        const fs::path file = finding.file.lexically_proximate(repository);
        commands += fmt::format(
            "::{} {}title={}::{}\n", is_error ? "error" : "warning",
            finding.file.empty() ? "" : "file=" + escape_property(file.string()) + ",",
            escape_property(finding.subject), escape_data(shortened_message(finding, locale)));
    }
    return commands;
}

std::string github_summary(const engine::Verification& verification, const Tally& tally,
                           Locale locale) {
    std::vector<std::string> parts{"## " + conclusion_of(tally).in(locale) + "\n\n"};
    for (const Finding& finding : tally.findings) {
        parts.push_back("### " + markdown_code(finding.subject) + "\n\n" +
                        markdown_code_block(shortened_message(finding, locale)) + "\n");
    }
    if (!verification.solutions.empty()) {
        const auto heading = [&](const char* key) { return say(key).in(locale); };
        parts.push_back(fmt::format("| | {} | {} | {} | {} | {} |\n|-|-|-|-|-:|-:|\n",
                                    heading("column.solution"), heading("column.expected"),
                                    heading("column.got"), heading("column.score"),
                                    heading("column.time")));
    }
    for (const engine::SolutionCheck& check : verification.solutions) {
        parts.push_back(summary_row(check));
    }

    std::string summary;
    for (const std::string& part : parts) {
        if (summary.size() + part.size() > kSummarySize) {
            return summary + "\n" + say("all.summary_cut").in(locale) + "\n";
        }
        summary += part;
    }
    return summary + "\n";
}

}  // namespace judge::report
