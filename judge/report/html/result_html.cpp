#include "report/html/result_html.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/pattern.hpp"
#include "explain/hints/diagnostics.hpp"
#include "problem/phrases.hpp"
#include "report/excerpt.hpp"
#include "report/html/html.hpp"
#include "report/terminal/explanation_view.hpp"
#include "report/terminal/growth_view.hpp"
#include "report/terminal/picture_view.hpp"
#include "report/terminal/result_view.hpp"
#include "report/terminal/suspect_view.hpp"
#include "report/wording.hpp"

namespace judge::report {
namespace {

constexpr size_t kPageDataLines = 30;
constexpr size_t kPageCompilerLines = 60;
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

// Rows of bytes are too long to stand side by side.
bool is_pair(const engine::Pane& expected, const engine::Pane& own) {
    using Role = engine::Pane::Role;
    return (expected.role == Role::kExpectedOutput && own.role == Role::kOutput) ||
           (expected.role >= Role::kExpectedValue && own.role == Role::kActualValue) ||
           (expected.role == Role::kExpectedFile && own.role == Role::kWrittenFile &&
            expected.name == own.name && !expected.is_bytes);
}

// Stdin and stdout share a row. With more than those, each pane has a row of its own, but for what
// was expected beside what came.
Json panes_data(const engine::Evidence& evidence, bool takes_others, Locale locale) {
    using Role = engine::Pane::Role;
    std::vector<engine::Pane> shown = evidence.panes;
    if (const auto prompted = std::ranges::find(shown, Role::kPromptedOutput, &engine::Pane::role);
        prompted != shown.end() && prompted != shown.begin() && (prompted - 1)->is_expected()) {
        std::iter_swap(prompted - 1, prompted);
    }
    const bool is_one_row = std::ranges::all_of(shown, [](const engine::Pane& pane) {
        return pane.name.empty() && pane.role != Role::kCommand &&
               pane.role != Role::kPromptedOutput;
    });
    Json panes = Json::array();
    for (size_t i = 0; i < shown.size(); ++i) {
        const engine::Pane& pane = shown[i];
        const bool is_half = (i > 0 && is_pair(shown[i - 1], pane)) ||
                             (i + 1 < shown.size() && is_pair(pane, shown[i + 1]));
        Json data{{"caption", caption_of(pane, evidence, takes_others).in(locale)}};
        if (!is_one_row) {
            data["width"] = is_half ? "half" : "wide";
        }
        if (pane.role == engine::Pane::Role::kCommand) {
            data["command"] = std::string(trim(pane.text.text()));
        } else {
            data["listing"] = listing_data(
                excerpt_of(pane.text, pane.mark, kPageDataLines, pane.lines_before), locale);
        }
        panes.push_back(std::move(data));
    }
    return panes;
}

Json counterexample_data(const explain::Counterexample& found, const Result& result,
                         bool takes_others, Locale locale) {
    const explain::Picture picture = found.picture.value_or(explain::Picture());
    const std::string& svg = picture.svg.in(locale);
    return {{"title", counterexample_title(found).in(locale)},
            {"remark", counterexample_remark(found, result).in(locale)},
            {"message", found.message.in(locale)},
            {"picture_url", svg.empty() ? "" : svg_data_url(svg)},
            {"picture_text", svg.empty() ? render_picture({.locale = locale}, picture) : ""},
            {"panes", panes_data(found.evidence, takes_others, locale)},
            {"error_output", trim(found.evidence.error_output)}};
}

Json first_failure_data(const Result& result, bool takes_others, Locale locale) {
    if (!result.first_failure) {
        return nullptr;
    }
    const engine::TestResult& test = result.tests.at(*result.first_failure);
    Json data{{"title", say("result.first_failure", test.name_and_title()).in(locale)},
              {"remark", test.is_withheld ? say("result.hidden").in(locale) : ""},
              {"message", result.message.in(locale)}};
    if (result.evidence && result.verdict != Verdict::kJE) {
        data["panes"] = panes_data(*result.evidence, takes_others, locale);
        data["error_output"] = trim(result.evidence->error_output);
    }
    return data;
}

Json groups_data(const Result& result, Locale locale) {
    Json blocked = Json::array();
    Json rows = Json::array();
    for (size_t group = 0; !result.tests.empty() && group < result.groups.size(); ++group) {
        Json cells = Json::array();
        for (const Cell& cell : group_row(result, group)) {
            cells.push_back({{"text", cell.text.in(locale)}, {"tone", tone_of(cell.style)}});
        }
        rows.push_back({{"cells", cells}});
        if (const Text words = why_blocked(result.groups[group]); !words.empty()) {
            blocked.push_back(words.in(locale));
        }
    }
    return rows.empty() ? Json()
                        : Json{{"rows", rows},
                               {"blocked", blocked},
                               {"skipped", why_skipped(result).in(locale)}};
}

// The compiler's errors, or else the broken rules in this file.
std::vector<explain::CompileError> errors_in(const Result& result, const std::string& file,
                                             Locale locale) {
    if (result.verdict != Verdict::kCE) {
        return {};
    }
    std::vector<explain::CompileError> errors = explain::read_errors(result.diagnostics, file);
    for (const std::string_view line : split_lines(result.message.in(locale))) {
        const size_t words = line.find(' ', file.size());
        if (line.starts_with(file + ":") && words != std::string_view::npos) {
            errors.push_back({engine::line_number(line.substr(file.size() + 1)),
                              std::string(line.substr(words + 1))});
        }
    }
    return errors;
}

// Of the main file; 0 if there is none.
size_t line_of_first_error(const Result& result) {
    const std::vector<explain::CompileError> errors =
        errors_in(result, result.source_name, Locale::kEnglish);
    return errors.empty() ? 0 : errors.front().line;
}

Json file_listing(const intake::ShownFile& file, std::span<const MarkedLine> marked,
                  size_t error_line, Locale locale) {
    std::vector<size_t> numbers;
    for (const MarkedLine& one : marked) {
        if (one.file == &file) {
            numbers.push_back(one.line);
        }
    }
    numbers.push_back(error_line);
    Excerpt excerpt = source_excerpt(file.text, numbers.front(), kPageSourceLines);
    for (Excerpt::Line& line : excerpt.lines) {
        line.marked = std::ranges::count(numbers, line.number) != 0;
    }
    return listing_data(excerpt, locale);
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
            {"is_compile_error", result.verdict == Verdict::kCE},
            {"has_errors", result.has_compile_errors()},
            {"general_message", result.first_failure ? "" : result.message.in(locale)},
            {"diagnostics", first_lines(trim(result.diagnostics), kPageCompilerLines).in(locale)},
            {"groups", groups_data(result, locale)}};
}

void add_causes(Json& data, const Explanation& explanation, std::span<const MarkedLine> marked,
                Locale locale) {
    for (const explain::Hint& hint : explanation.hints) {
        data["hints"]["title"] = say("why.hint").in(locale);
        const size_t step = hint.step.value_or(0) + 1;
        const bool is_linked = hint.step && data.value("has_trace_form", false);
        data["hints"]["items"].push_back(
            {{"words", (is_linked ? hint.message : hint_with_step(hint)).in(locale)},
             {"step", is_linked ? Json(step) : Json()},
             {"see_step", say("step.see_step", step).in(locale)}});
    }
    for (const MarkedLine& line : marked) {
        data["suspects"].push_back(
            {{"title", line.title.in(locale)},
             {"message", line.message.in(locale)},
             {"edit", line.edit},
             {"listing",
              line.context.lines.empty() ? Json() : listing_data(line.context, locale)}});
    }
    if (explanation.shortfall) {
        data["shortfall"] = sentence_of(*explanation.shortfall).in(locale);
    }
    if (const std::optional<explain::Growth>& growth = explanation.growth) {
        data["growth"] = {{"title", growth_title(*growth).in(locale)},
                          {"message", growth->message.in(locale)},
                          {"chart", growth_chart(*growth, locale)}};
    }
}

std::string trial_fragment(const term::RunOutcome& run, const term::RunOutcome::Trial& trial,
                           bool is_open, bool has_trace_form, Locale locale) {
    const engine::Experiment& experiment = trial.experiment;
    const engine::TestResult& result = experiment.result;
    const bool has_run = result.verdict != Verdict::kCE;
    const Json panes = panes_data(experiment.evidence, run.takes_others, locale);
    const std::string& diagnostics = run.trials.front().experiment.diagnostics;
    const std::string& svg = trial.picture.svg.in(locale);
    Json data{
        {"name", has_run ? trial.name.in(locale) : ""},
        {"is_open", is_open},
        {"trial", has_trace_form && has_run ? trial.id : ""},
        {"panes", panes},
        {"verdict",
         (experiment.has_verdict() ? verdict_label(result.verdict) : say("run.ended")).in(locale)},
        {"tone", experiment.has_verdict() ? tone_of(style_of(result.verdict)) : ""},
        {"cost",
         result.runs == 0 ? "" : format_run_time(result.cpu) + " · " + format_size(result.memory)},
        {"message", result.message.in(locale)},
        {"unchecked",
         (result.is_withheld ? say("lab_run.verdict_only") : experiment.unchecked).in(locale)},
        {"diagnostics",
         is_open ? first_lines(trim(diagnostics), kPageCompilerLines).in(locale) : ""},
        {"picture_url", svg.empty() ? "" : svg_data_url(svg)},
        {"error_output", trim(experiment.evidence.error_output)}};
    const Explanation help{.hints = run.compile_hints, .crash = trial.crash};
    add_causes(data, help, marked_lines({}, help, {}), locale);
    return render_template("experiment", data, locale);
}

Json marks_on_lines(const Result& result, const Explanation& explanation,
                    std::span<const intake::ShownFile> files, Locale locale) {
    Json marks = Json::array();
    for (const intake::ShownFile& file : files) {
        for (const explain::CompileError& error : errors_in(result, file.name, locale)) {
            if (error.line != 0) {
                marks.push_back(
                    {{"file", file.name}, {"line", error.line}, {"message", error.message}});
            }
        }
    }
    for (const MarkedLine& marked : marked_lines(result, explanation, files)) {
        if (marked.file != nullptr && marked.line != 0) {
            marks.push_back({{"file", marked.file->name},
                             {"line", marked.line},
                             {"message", marked.message.in(locale)}});
        }
    }
    return marks;
}

}  // namespace

std::string result_fragment(const term::ResultView& view, const ResultExtras& extras,
                            Locale locale) {
    const auto& [result, explanation] = *view;
    Json data = summary_data(result, locale);
    data["failure"] =
        explanation.counterexample
            ? counterexample_data(*explanation.counterexample, result, extras.takes_others, locale)
            : first_failure_data(result, extras.takes_others, locale);
    data["note"] = explanation.note.in(locale);
    data["is_accepted"] =
        result.verdict == Verdict::kAC && explanation.note.empty() && extras.counts;
    data["replay"] = extras.replay;
    data["has_example_form"] = extras.has_example_form;
    data["has_trace_form"] = extras.has_trace_form;
    data["has_buttons"] = extras.has_example_form || extras.has_trace_form;
    if (extras.problem != nullptr) {
        data["heading"] = (extras.problem->title + " · " + result.source_name).in(locale);
        for (size_t group = 0; !result.tests.empty() && group < result.groups.size(); ++group) {
            std::string& cell =
                data["groups"]["rows"][group]["cells"][0]["text"].get_ref<std::string&>();
            const std::string& name = result.groups[group].group.name;
            cell = problem::group_title(*extras.problem, name).in(locale) +
                   cell.substr(std::min(name.size(), cell.size()));
        }
    }
    const std::vector<MarkedLine> marked = marked_lines(result, explanation, extras.files);
    add_causes(data, explanation, marked, locale);
    for (const intake::ShownFile& file : extras.files) {
        const size_t error_line = &file == &extras.files.front() ? line_of_first_error(result) : 0;
        data["source"]["files"].push_back(
            {{"file_name", extras.files.size() > 1 ? file.name : ""},
             {"file_note", file.note.in(locale)},
             {"listing", file_listing(file, marked, error_line, locale)}});
    }
    return render_template("result", data, locale);
}

std::vector<std::string> trial_fragments(const term::RunView& run, Locale locale,
                                         bool has_trace_form) {
    const auto failed = std::ranges::find_if(run->trials, &term::RunOutcome::Trial::has_failed);
    std::vector<std::string> fragments;
    for (const term::RunOutcome::Trial& trial : run->trials) {
        const bool is_open =
            trial.id == term::RunOutcome::kOwnTrial ||
            &trial == (failed != run->trials.end() ? &*failed : run->trials.data());
        fragments.push_back(trial_fragment(run, trial, is_open, has_trace_form, locale));
    }
    return fragments;
}

Json line_marks(const term::ResultView& view, std::span<const intake::ShownFile> files,
                Locale locale) {
    return marks_on_lines(view->result, view->explanation, files, locale);
}

Json line_marks(const term::RunView& run, std::span<const intake::ShownFile> files, Locale locale) {
    if (run->trials.empty()) {
        return Json::array();
    }
    const engine::Experiment& first = run->trials.front().experiment;
    const auto crashed = std::ranges::find_if(
        run->trials, [](const term::RunOutcome::Trial& trial) { return trial.crash.has_value(); });
    return marks_on_lines({.verdict = first.result.verdict, .diagnostics = first.diagnostics},
                          {.crash = crashed != run->trials.end() ? crashed->crash : std::nullopt},
                          files, locale);
}

}  // namespace judge::report
