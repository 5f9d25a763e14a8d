#include "report/html/trace_html.hpp"

#include "base/shell_line.hpp"
#include "base/strings.hpp"
#include "report/html/html.hpp"
#include "report/html/trace_data.hpp"
#include "report/wording.hpp"

namespace judge::report {

Resources player_files();

namespace {

// Each comes after those that it imports.
constexpr std::string_view kPlayerModules[] = {
    "trace_page.js",      "trace_state.js", "trace_text.js",   "trace_nodes.js", "trace_values.js",
    "trace_variables.js", "trace_board.js", "trace_source.js", "trace_player.js"};

Json remark_at(const Text& text, std::optional<size_t> step, const explain::Trace& trace,
               Locale locale) {
    const bool is_there = step && *step < trace.steps.size();
    return {{"text", text.in(locale)},
            {"step", is_there ? Json(*step + 1) : Json()},
            {"label", is_there ? say("player.go_to", *step + 1).in(locale) : ""}};
}

// Where the steps are not the whole truth.
Json cautions_about(const explain::Trace& trace, Locale locale) {
    Json cautions = Json::array();
    const auto add = [&](const Text& text, std::optional<size_t> step = std::nullopt) {
        cautions.push_back(remark_at(text, step, trace, locale));
    };
    if (trace.differs) {
        add(say("step.differs"));
    }
    for (size_t step = 0; step < trace.steps.size(); ++step) {
        if (trace.steps[step].skipped != 0) {
            add(say("player.has_gap", trace.steps[step].skipped), step);
        }
    }
    if (trace.steps.empty()) {
        add(say("step.none"));
    } else if (trace.was_stopped || !trace.reaches_end) {
        add(say(trace.was_stopped ? "step.stopped" : "step.no_end"));
    }
    return cautions;
}

Json first_wrong_button(const term::TracedRun& run, Locale locale) {
    const explain::Trace& trace = run.trace;
    if (!run.first_wrong || trace.steps.empty()) {
        return nullptr;
    }
    if (const auto step = trace.step_that_printed(*run.first_wrong)) {
        // A checker names only a line, whose first character may well be right.
        const Text label = say(run.takes_others ? "player.wrong_line" : "player.first_wrong");
        return {{"step", *step + 1}, {"label", label.in(locale)}};
    }
    const bool ends_early =
        *run.first_wrong >= trace.output.size() && trace.reaches_end && !trace.was_stopped;
    return ends_early
               ? Json{{"step", trace.steps.size()}, {"label", say("player.too_short").in(locale)}}
               : Json();
}

}  // namespace

std::string trace_fragment(const term::TraceView& view, Locale locale) {
    const explain::Trace& trace = view->trace;
    if (!view->fault.empty()) {
        return render_template("trace", {{"fault", view->fault.in(locale)}}, locale);
    }
    const Text& ending = view->message.empty() ? trace.ending : view->message;
    Json page{
        {"ending", ending.empty() && !view->verdict && trace.reaches_end && !trace.was_stopped
                       ? say("player.ended").in(locale)
                       : ending.in(locale)},
        {"args", view->args.empty() ? "" : say("step.args", shell_line(view->args)).in(locale)},
        {"wrong", first_wrong_button(*view, locale)},
        {"cautions", cautions_about(trace, locale)},
        {"has_streams", view->unit_tests.empty() || !trace.output.empty()},
        {"steps", trace.steps.size()}};
    if (trace.fatal_step()) {
        page["stop"] = remark_at({}, trace.fatal_step(), trace, locale);
    }
    if (view->verdict) {
        page["verdict"] = say("step.verdict", verdict_label(*view->verdict)).in(locale);
        page["verdict_style"] = view->verdict == Verdict::kAC ? "good" : "bad";
    }
    if (view->expected) {
        page["expected"] = {
            {"caption",
             caption_of({engine::Pane::Role::kExpectedOutput}, {}, view->takes_others).in(locale)},
            {"text", replace_all(*view->expected, "\r\n", "\n")}};
    }
    for (const explain::Hint& clue : view->clues) {
        page["clues"].push_back(remark_at(clue.message, clue.step, trace, locale));
    }
    if (!trace.steps.empty()) {
        const Json data = player_data(*view, locale);
        page["has_board"] = !data["board"].is_null();
        // So that no text can end the element that holds it.
        page["data"] = replace_all(dump_json(data), "<", "\\u003c");
    }
    return render_template("trace", page, locale);
}

std::string trace_page(const term::TraceView& view, const Text& title, Locale locale) {
    return render_page({.title = title,
                        .body = render_template("heading", {{"title", title.in(locale)}}, locale) +
                                trace_fragment(view, locale),
                        .more_style = std::string(trace_stylesheet()),
                        .script = view->trace.steps.empty() ? "" : std::string(trace_script())},
                       locale);
}

// A page in one file cannot import, so the modules are joined.
std::string_view trace_script() {
    static const std::string script = [] {
        std::string joined;
        for (const std::string_view name : kPlayerModules) {
            for (const std::string_view line : split_lines(find_resource(player_files(), name))) {
                joined.append(line.starts_with("import ") ? "" : line).push_back('\n');
            }
        }
        return joined;
    }();
    return script;
}

std::string_view trace_stylesheet() {
    return find_resource(player_files(), "trace.css");
}

}  // namespace judge::report
