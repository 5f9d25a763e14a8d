#include "exchange/gradescope_results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/json_report.hpp"
#include "report/result_view.hpp"
#include "report/wording.hpp"

namespace judge {
namespace {

constexpr size_t kMostNamesWidth = 300;

// Links are passed over: the judge reads as root, and a compile error would quote their target.
void collect_sources(const fs::path& folder, const Languages& languages,
                     std::vector<fs::path>& sources) {
    for (const fs::directory_entry& entry : list_folder(folder)) {
        if (entry.is_symlink() || entry.path().filename() == "__MACOSX") {
            continue;
        }
        if (entry.is_directory()) {
            collect_sources(entry, languages, sources);
        } else if (entry.is_regular_file() && languages.of_file(entry) != nullptr) {
            sources.push_back(entry);
        }
    }
}

std::string usual_extensions(const Languages& languages) {
    std::vector<std::string> extensions;
    for (const Language& language : languages.all()) {
        extensions.push_back(language.extensions.front());
    }
    return fmt::to_string(fmt::join(extensions, " "));
}

// Without the formats, Gradescope would read `vector<int>` as markup.
Json results_with(double score, bool graded, const std::string& output, Json tests) {
    return {{"score", number_json(score)},
            {"output", output},
            {"output_format", "text"},
            {"test_output_format", "text"},
            {"test_name_format", "text"},
            {"stdout_visibility", "hidden"},
            {"extra_data", {{"graded", graded}}},
            {"tests", std::move(tests)}};
}

std::string describe_group(const Display& display, const Result& result, size_t group,
                           bool by_checker) {
    if (result.groups[group].group.hidden) {
        return display.paragraph(say("gradescope.hidden"));
    }
    const auto failed = std::ranges::find_if(result.tests, [&](const TestResult& test) {
        return test.group == group && test.verdict != Verdict::kAC;
    });
    if (failed == result.tests.end()) {
        return result.groups[group].passed ? display.paragraph(verdict_label(Verdict::kAC)) : "";
    }
    const bool decided = result.first_failure == static_cast<size_t>(failed - result.tests.begin());
    return display.paragraph(verdict_label(failed->verdict)) +
           (decided ? render_first_failure(display, result, by_checker)
                    : display.paragraph(say("result.first_failure", failed->name)) +
                          display.paragraph(failed->message, 2));
}

}  // namespace

fs::path find_upload(const fs::path& folder, const std::string& problem_id,
                     const Languages& languages) {
    if (!fs::is_directory(folder)) {
        throw JudgeError(say("gradescope.no_folder", folder.string()));
    }
    std::vector<fs::path> sources;
    collect_sources(folder, languages, sources);
    if (sources.empty()) {
        throw UserError(say("gradescope.no_source", usual_extensions(languages)));
    }
    std::vector<fs::path> named;
    std::vector<std::string> names;
    for (const fs::path& source : sources) {
        names.push_back(printable_line(source.lexically_relative(folder).string()));
        if (sources.size() == 1 || to_lower(source.stem().string()) == to_lower(problem_id)) {
            named.push_back(source);
        }
    }
    if (named.size() != 1) {
        const std::string listed = fmt::to_string(fmt::join(names, ", "));
        throw UserError(
            say("gradescope.several", cut_to_width(listed, kMostNamesWidth), problem_id));
    }
    return named.front();
}

Json graded_results(const Result& result, bool by_checker, Locale locale) {
    if (result.verdict == Verdict::kJE) {
        return ungraded_results(result.message, locale);
    }
    // An earlier failure decides the verdict, but a fault in a later group still costs points.
    const auto fault = std::ranges::find(result.tests, Verdict::kJE, &TestResult::verdict);
    if (fault != result.tests.end()) {
        return ungraded_results(fault->message, locale);
    }
    const Display display{.locale = locale};
    Json rows = Json::array();
    for (size_t index = 0; index < result.groups.size(); ++index) {
        const GroupResult& group = result.groups[index];
        rows.push_back({{"name", printable_line(group.group.name)},
                        {"score", number_json(group.score)},
                        {"max_score", number_json(group.group.points)},
                        {"status", group.passed ? "passed" : "failed"},
                        {"output", describe_group(display, result, index, by_checker)}});
    }
    // Any other verdict may be that of a hidden test.
    const bool is_unbuilt = result.verdict == Verdict::kCE;
    const std::string output =
        join_pieces({display.paragraph(say("gradescope.judged", result.source_name,
                                           format_score(result.score, result.max_score))),
                     is_unbuilt ? display.paragraph(verdict_label(Verdict::kCE)) +
                                      display.paragraph(result.message)
                                : "",
                     render_diagnostics(display, result.diagnostics, is_unbuilt)});
    return results_with(result.score, true, output, std::move(rows));
}

Json refused_results(const Text& reason, Locale locale) {
    return results_with(0, true, Display{.locale = locale}.paragraph(reason), Json::array());
}

// The format demands a score. But Gradescope keeps the total from students while any row is
// hidden, so the row for staff also keeps this 0 from being shown as a mark.
Json ungraded_results(const Text& fault, Locale locale) {
    const Display display{.locale = locale};
    const Json for_staff{{"name", display.words(say("gradescope.fault"))},
                         {"status", "failed"},
                         {"visibility", "hidden"},
                         {"output", display.paragraph(fault)}};
    return results_with(0, false, display.paragraph(say("gradescope.not_graded")),
                        Json::array({for_staff}));
}

}  // namespace judge
