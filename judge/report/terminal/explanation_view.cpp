#include "report/terminal/explanation_view.hpp"

#include "report/terminal/growth_view.hpp"
#include "report/terminal/picture_view.hpp"
#include "report/terminal/result_view.hpp"
#include "report/terminal/suspect_view.hpp"
#include "report/wording.hpp"

namespace judge::report {
namespace {

Text origin_remark(const explain::Counterexample& counterexample) {
    if (!counterexample.is_inferred) {
        return say("why.from_test", counterexample.from_test);
    }
    // A command's stdin may be a fresh one, rather than a part of the test's.
    const engine::Evidence& evidence = counterexample.evidence;
    const bool may_be_fresh =
        evidence.has(engine::Pane::Role::kCommand) && !evidence.input().empty();
    return say(may_be_fresh ? "why.changed_from_test" : "why.shrunk_from_test",
               counterexample.from_test);
}

}  // namespace

Text counterexample_title(const explain::Counterexample& counterexample) {
    return say(counterexample.is_minimal && !counterexample.ran_out_of_time ? "why.smallest_input"
                                                                            : "why.input");
}

Text inferred_remark(const explain::Counterexample& counterexample) {
    const bool is_command = counterexample.evidence.has(engine::Pane::Role::kCommand);
    return counterexample.is_inferred ? say(is_command ? "why.inferred_command" : "why.inferred")
                                      : Text();
}

Text counterexample_remark(const explain::Counterexample& counterexample, const Result& result) {
    Text remark;
    const auto add_if = [&](bool applies, const Text& sentence) {
        if (applies) {
            remark = remark.empty() ? sentence : remark + "\n" + sentence;
        }
    };
    add_if(!counterexample.from_test.empty(), origin_remark(counterexample));
    add_if(counterexample.is_inferred, inferred_remark(counterexample));
    add_if(counterexample.ran_out_of_time, say("why.out_of_time"));
    add_if(counterexample.verdict != result.verdict,
           say("why.other_verdict", verdict_label(counterexample.verdict)));
    return remark;
}

Text hint_with_step(const explain::Hint& hint) {
    return hint.step ? say("step.hint", hint.message, *hint.step + 1) : hint.message;
}

std::string render_hints(const Display& display, std::span<const explain::Hint> hints) {
    if (hints.empty()) {
        return "";
    }
    std::string rendered = display.paragraph(say("why.hint"), 0, Style::kAccent);
    for (const explain::Hint& hint : hints) {
        std::string lead = "  " + display.paint(Style::kWarning, "→") + " ";
        for (const std::string& line : display.lines_of(hint_with_step(hint), 4)) {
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

std::string render_counterexample(const Display& display,
                                  const explain::Counterexample& counterexample,
                                  const Result& result, bool takes_others) {
    return join_pieces(
        {display.paragraph(counterexample_title(counterexample), 0, Style::kAccent) +
             display.paragraph(counterexample_remark(counterexample, result), 0, Style::kDim),
         render_evidence(display, counterexample.evidence, takes_others),
         render_what_is_wrong(display, counterexample.message),
         counterexample.picture ? render_picture(display, *counterexample.picture, 2) : ""});
}

std::string render_causes(const Display& display, const Result& result,
                          const Explanation& explanation,
                          std::span<const intake::ShownFile> files) {
    std::vector<std::string> pieces{render_hints(display, explanation.hints)};
    for (const MarkedLine& marked : marked_lines(result, explanation, files)) {
        pieces.push_back(render_marked_line(display, marked));
    }
    if (explanation.shortfall) {
        pieces.push_back(display.paragraph(sentence_of(*explanation.shortfall)));
    }
    pieces.push_back(explanation.growth ? render_growth(display, *explanation.growth) : "");
    return join_pieces(pieces);
}

std::string render_opening(const Display& display, const term::ResultView& view,
                           bool takes_others) {
    const auto& [result, explanation] = *view;
    const std::optional<explain::Counterexample>& found = explanation.counterexample;
    return join_pieces(
        {display.paragraph(title_of(result), 0, Style::kBold) + render_verdict(display, result),
         result.verdict == Verdict::kAC
             ? display.paragraph(
                   say(explanation.counterexample ? "why.passes_here" : "why.accepted"))
             : "",
         result.verdict == Verdict::kCE ? render_diagnostics(display, result.diagnostics, true)
                                        : "",
         found ? render_counterexample(display, *found, result, takes_others)
               : join_pieces({display.paragraph(explanation.note, 0, Style::kWarning),
                              render_first_failure(display, result, takes_others)})});
}

std::string render_rest(const Display& display, const term::ResultView& view,
                        const Explanation& opened, const ResultExtras& extras) {
    const auto& [result, explanation] = *view;
    const std::string causes = render_causes(display, result, explanation, extras.files);
    // Warnings are worth the room only when nothing better names the cause.
    const bool needs_warnings = causes.empty() && result.verdict != Verdict::kCE;
    const bool is_note_shown = !opened.counterexample && opened.note == explanation.note;
    const std::string rest = join_pieces(
        {needs_warnings ? render_diagnostics(display, result.diagnostics, false) : causes,
         is_note_shown ? "" : display.paragraph(explanation.note, 0, Style::kWarning),
         extras.trace_line, render_command(display, say("why.replay"), extras.replay)});
    return rest.empty() ? rest : "\n" + rest;
}

}  // namespace judge::report
