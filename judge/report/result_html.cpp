#include "report/result_html.hpp"

#include "base/strings.hpp"
#include "explain/diagnostics.hpp"
#include "report/excerpt.hpp"
#include "report/explanation_view.hpp"
#include "report/growth_view.hpp"
#include "report/html.hpp"
#include "report/picture_view.hpp"
#include "report/result_view.hpp"
#include "report/wording.hpp"

namespace judge {
namespace {

constexpr size_t kPageDataLines = 30;
constexpr size_t kPageCompilerLines = 60;
constexpr size_t kPageCrashLines = 5;
constexpr size_t kPageSourceLines = 2000;

std::string_view tone_of(Style style) {
    switch (style) {
        case Style::kGood:
            return "good";
        case Style::kBad:
            return "bad";
        case Style::kWarning:
            return "warning";
        case Style::kDim:
            return "dim";
        default:
            return "";
    }
}

// The data of the template "listing".
Json listing_data(const Excerpt& excerpt, Locale locale) {
    Json lines = Json::array();
    for (const Excerpt::Line& line : excerpt.lines) {
        lines.push_back({{"number", line.number},
                         {"marked", line.marked},
                         {"before", line.before},
                         {"word", line.word},
                         {"after", line.after}});
    }
    return {
        {"above", excerpt.above.in(locale)}, {"lines", lines}, {"below", excerpt.below.in(locale)}};
}

// Marks a whole line, and no word in it.
Json source_listing(std::string_view source, size_t line, size_t height, Locale locale) {
    Excerpt excerpt = excerpt_of(Blob::of(source), {line, 0}, height);
    for (Excerpt::Line& shown : excerpt.lines) {
        shown.before += std::exchange(shown.word, "");
    }
    return listing_data(excerpt, locale);
}

Json panes_data(const Evidence& evidence, bool by_checker, Locale locale) {
    const auto pane = [&](const char* title, const Blob& text, Place mark) {
        return Json{{"caption", say(title).in(locale)},
                    {"listing", listing_data(excerpt_of(text, mark, kPageDataLines), locale)}};
    };
    if (evidence.is_dialogue) {
        return Json::array({pane("interactive.input", evidence.input, {}),
                            pane("result.output", evidence.output, evidence.in_output)});
    }
    return Json::array({pane("result.input", evidence.input, {}),
                        pane(by_checker ? "result.one_expected" : "result.expected",
                             evidence.answer, evidence.in_answer),
                        pane("result.output", evidence.output, evidence.in_output)});
}

Json counterexample_data(const Counterexample& found, const Result& result, bool by_checker,
                         Locale locale) {
    const Picture picture = found.picture.value_or(Picture());
    const std::string& svg = picture.svg.in(locale);
    return {{"title", counterexample_title(found).in(locale)},
            {"remark", counterexample_remark(found, result).in(locale)},
            {"message", found.message.in(locale)},
            {"picture_url", svg.empty() ? "" : svg_data_url(svg)},
            {"picture_text", svg.empty() ? render_picture({.locale = locale}, picture) : ""},
            {"panes", panes_data(found.evidence, by_checker, locale)},
            {"error_output", trim(found.evidence.error_output)}};
}

Json first_failure_data(const Result& result, bool by_checker, Locale locale) {
    if (!result.first_failure) {
        return nullptr;
    }
    const TestResult& test = result.tests.at(*result.first_failure);
    Json data{{"title", say("result.first_failure", test.name).in(locale)},
              {"remark", test.is_withheld ? say("result.hidden").in(locale) : ""},
              {"message", result.message.in(locale)}};
    if (result.evidence && result.verdict != Verdict::kJE) {
        data["panes"] = panes_data(*result.evidence, by_checker, locale);
        data["error_output"] = trim(result.evidence->error_output);
    }
    return data;
}

Json groups_data(const Result& result, Locale locale) {
    Json rows = Json::array();
    for (size_t group = 0; !result.tests.empty() && group < result.groups.size(); ++group) {
        Json cells = Json::array();
        for (const Cell& cell : group_row(result, group)) {
            cells.push_back({{"text", cell.text.in(locale)}, {"tone", tone_of(cell.style)}});
        }
        rows.push_back({{"cells", cells}});
    }
    return rows.empty() ? Json() : Json{{"rows", rows}};
}

// Of the student's file; 0 if none is known.
size_t line_at_fault(const Result& result, const Explanation& explanation) {
    if (result.verdict == Verdict::kCE) {
        const std::vector<CompileError> errors =
            read_errors(result.diagnostics, result.source_name);
        return errors.empty() ? 0 : errors.front().line;
    }
    return explanation.crash ? explanation.crash->line : 0;
}

Json summary_data(const Result& result, Locale locale) {
    const bool is_fault = result.verdict == Verdict::kJE;
    const Text score = say("result.score", format_score(result.score, result.max_score));
    return {{"heading", title_of(result).in(locale)},
            {"verdict", verdict_label(result.verdict).in(locale)},
            {"tone", tone_of(style_of(result.verdict))},
            {"score", is_fault ? "" : score.in(locale)},
            {"limits", limits_of(result).in(locale)},
            {"is_fault", is_fault},
            {"is_accepted", result.verdict == Verdict::kAC},
            {"is_compile_error", result.verdict == Verdict::kCE},
            {"general_message", result.first_failure ? "" : result.message.in(locale)},
            {"diagnostics", first_lines(trim(result.diagnostics), kPageCompilerLines).in(locale)},
            {"groups", groups_data(result, locale)}};
}

void add_causes(Json& data, const Result& result, const Explanation& explanation,
                std::string_view source, Locale locale) {
    for (const Hint& hint : explanation.hints) {
        data["hints"]["title"] = hints_title(explanation.hints).in(locale);
        data["hints"]["items"].push_back(hint.message.in(locale));
    }
    if (const std::optional<Crash>& crash = explanation.crash) {
        data["crash"] = {
            {"title", crash_title(*crash, result).in(locale)},
            {"message", crash->message.in(locale)},
            {"listing", crash->line == 0 || source.empty()
                            ? Json()
                            : source_listing(source, crash->line, kPageCrashLines, locale)}};
    }
    if (const std::optional<Growth>& growth = explanation.growth) {
        data["growth"] = {{"title", growth_title(*growth).in(locale)},
                          {"message", growth->message.in(locale)},
                          {"chart", growth_chart(*growth, locale)}};
    }
}

}  // namespace

std::string result_fragment(const Result& result, const Explanation& explanation,
                            const ResultExtras& extras, Locale locale) {
    Json data = summary_data(result, locale);
    data["failure"] =
        explanation.counterexample
            ? counterexample_data(*explanation.counterexample, result, extras.by_checker, locale)
            : first_failure_data(result, extras.by_checker, locale);
    data["note"] = explanation.note.in(locale);
    data["replay"] = extras.replay;
    add_causes(data, result, explanation, extras.files.empty() ? "" : extras.files.front().text,
               locale);
    for (const ShownFile& file : extras.files) {
        const size_t line = &file == &extras.files.front() ? line_at_fault(result, explanation) : 0;
        data["source"]["files"].push_back(
            {{"file_name", extras.files.size() > 1 ? file.name : ""},
             {"file_note", file.note.in(locale)},
             {"listing", source_listing(file.text, line, kPageSourceLines, locale)}});
    }
    return render_template("result", data, locale);
}

}  // namespace judge
