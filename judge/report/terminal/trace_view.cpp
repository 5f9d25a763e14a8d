#include "report/terminal/trace_view.hpp"

#include <algorithm>

#include "base/shell_line.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/terminal/board_view.hpp"
#include "report/terminal/explanation_view.hpp"
#include "report/terminal/result_view.hpp"
#include "report/terminal/step_changes.hpp"
#include "report/wording.hpp"

namespace judge::report {
namespace {

constexpr size_t kPipedTraceWidth = 80;
constexpr size_t kLeastTraceWidth = 50;
constexpr size_t kMostTraceWidth = 140;
constexpr size_t kMostStepsShownWhole = 80;
constexpr size_t kFirstStepsShown = 40;
constexpr size_t kLastStepsShown = 20;
constexpr size_t kStepsRoundEvent = 3;
constexpr size_t kMostBars = 6;  // deeper calls get a number
constexpr size_t kNumberWidth = 4;
constexpr size_t kMostPlaceWidth = 14;

std::string padded_left(const std::string& text, size_t width) {
    return std::string(width - std::min(width, display_width(text)), ' ') + text;
}

std::string padded_right(const std::string& text, size_t width) {
    return text + std::string(width - std::min(width, display_width(text)), ' ');
}

std::string shown_output(std::string_view bytes) {
    return printable_line(replace_all(bytes, "\n", "↵"));
}

// If the output ends too soon, none did.
std::optional<size_t> wrong_step_of(const term::TracedRun& run) {
    return run.first_wrong ? run.trace.step_that_printed(*run.first_wrong) : std::nullopt;
}

std::vector<char> steps_to_show(const term::TracedRun& run, std::optional<StepRange> range) {
    const size_t count = run.trace.steps.size();
    std::vector<char> is_shown(count);
    const auto show = [&](size_t from, size_t to) {
        for (size_t step = from; step < std::min(to, count); ++step) {
            is_shown[step] = 1;
        }
    };
    if (range || count <= kMostStepsShownWhole) {
        show(range.value_or(StepRange()).first - 1, range.value_or(StepRange()).last);
        return is_shown;
    }
    show(0, kFirstStepsShown);
    show(count - kLastStepsShown, count);
    std::vector events{wrong_step_of(run)};
    std::ranges::transform(run.clues, std::back_inserter(events), &explain::Hint::step);
    for (const std::optional<size_t> step : events) {
        if (step) {
            show(*step - std::min(*step, kStepsRoundEvent), *step + kStepsRoundEvent + 1);
        }
    }
    return is_shown;
}

class StepTable {
public:
    StepTable(const Display& display, const term::TracedRun& run)
        : display_(display), run_(run), trace_(run.trace), wrong_step_(wrong_step_of(run)) {
        for (const explain::TracedFile& file : trace_.files) {
            lines_.push_back(split_lines(file.text));
        }
        number_width_ = std::max(kNumberWidth, std::to_string(trace_.steps.size()).size());
        size_t longest_code = display_width(display.words(say("step.column.code")));
        for (const explain::Step& step : trace_.steps) {
            place_width_ = std::max(place_width_, display_width(place_of(step)));
            longest_code =
                std::max(longest_code, display_width(bars_of(step)) + code_of(step).size());
        }
        const size_t room = display.width - number_width_ - place_width_ - 5;
        code_width_ = std::min(longest_code, room * 11 / 20);
        effect_width_ = room - code_width_;
    }

    std::string render(const std::vector<char>& is_shown) const {
        std::string table =
            display_.paint(Style::kDim, start_of_row(display_.words(say("step.column.step")),
                                                     display_.words(say("column.line")),
                                                     display_.words(say("step.column.code"))) +
                                            display_.words(say("step.column.effect"))) +
            "\n";
        size_t unshown = 0;
        for (explain::Replay replay(trace_); replay.next();) {
            if (is_shown[replay.number()] == 0) {
                ++unshown;
            } else {
                table += omission(replay.number(), std::exchange(unshown, 0)) + rows_of(replay);
            }
        }
        return table + omission(trace_.steps.size(), unshown);
    }

private:
    struct Effect {
        std::string text;  // printable
        Style style = Style::kPlain;
    };

    std::string place_of(const explain::Step& step) const {
        const std::string line = std::to_string(step.place.line);
        const std::string name = fs::path(trace_.files[step.place.file].name).filename();
        return trace_.files.size() == 1
                   ? line
                   : cut_to_width(printable_line(name), kMostPlaceWidth - line.size() - 1) + ":" +
                         line;
    }

    std::string_view code_of(const explain::Step& step) const {
        return trim(lines_[step.place.file][step.place.line - 1]);
    }

    std::string shown_code(const explain::Step& step) const {
        using enum explain::Step::Kind;
        // A Python file has no header.
        if (step.kind == kGap ||
            (step.kind == kCall && trace_.calls[step.call].function == "<module>")) {
            return display_.words(say(step.kind == kGap ? "step.by_then" : "step.file_starts"));
        }
        return (step.kind == kResume ? "↩ " : "") +
               printable_line(replace_all(code_of(step).substr(0, kKiB), "\t", " "));
    }

    std::string bars_of(const explain::Step& step) const {
        const size_t depth = trace_.calls[step.call].depth;
        const std::string number = depth > kMostBars ? std::to_string(depth) : "";
        std::string bars;
        for (size_t bar = number.size(); bar < std::min(depth, kMostBars); ++bar) {
            bars += "│";
        }
        return depth == 0 ? "" : bars + number + " ";
    }

    std::string start_of_row(const std::string& number, const std::string& place,
                             const std::string& code) const {
        return padded_left(number, number_width_) + " " + padded_left(place, place_width_) + "  " +
               padded_right(cut_to_width(code, code_width_), code_width_) + "  ";
    }

    std::string remark(const std::string& sign, const Text& text) const {
        std::string lead = padded_left(sign, number_width_) + " ";
        std::string rendered;
        for (const std::string& line : display_.lines_of(text, number_width_ + 1)) {
            rendered += display_.paint(Style::kDim, lead + line) + "\n";
            lead = std::string(number_width_ + 1, ' ');
        }
        return rendered;
    }

    // Of the steps before `next`.
    std::string omission(size_t next, size_t count) const {
        return count == 0 ? "" : remark("⋮", say("step.unshown", next - count + 1, next));
    }

    void add_output(const explain::Replay& replay, std::vector<Effect>& effects) const {
        std::string_view output = trace_.output_of(replay.number());
        std::string lead = display_.words(say("step.prints")) + " ";
        if (output.empty()) {
            return;
        }
        if (replay.number() != wrong_step_) {
            effects.push_back({lead + shown_output(output.substr(0, kKiB)), Style::kAccent});
            return;
        }
        const Bytes at = *run_.first_wrong - (replay.step().output_written - output.size());
        const std::string_view rest = output.substr(at, kKiB);
        std::string_view before = output.substr(0, at);
        const size_t room = effect_width_ - std::min(effect_width_, display_width(lead) + 6);
        while (before.size() > 4 * room || display_width(shown_output(before)) > room) {
            before.remove_prefix(first_character(before).bytes.size());
        }
        lead += (before.size() < at ? "…" : "") + shown_output(before);
        effects.push_back({lead + shown_output(rest), Style::kAccent});
        const size_t column = display_width(lead);
        const std::string words = display_.words(say("step.first_wrong"));
        const size_t size = display_width(words) + 1;
        if (column >= size) {
            effects.push_back({padded_left(words + " ^", column + 1), Style::kBad});
        } else if (column + 1 + size <= effect_width_) {
            effects.push_back({std::string(column, ' ') + "^ " + words, Style::kBad});
        } else {
            effects.push_back({std::string(column, ' ') + "^", Style::kBad});
            effects.push_back({words, Style::kBad});
        }
    }

    std::vector<Effect> effects_of(const explain::Replay& replay) const {
        const explain::Step& step = replay.step();
        std::vector<Effect> effects;
        const auto add = [&](const Text& text, Style style) {
            effects.push_back({display_.words(text), style});
        };
        for (const std::string& name : std::set(step.unset_reads.begin(), step.unset_reads.end())) {
            add(say("step.reads_unset", name), Style::kWarning);
        }
        const std::vector<Text> changes = changes_in_words(replay, code_of(step), effect_width_);
        for (const Text& change : changes) {
            const std::string words = display_.words(change);
            if (&change != changes.data() &&
                display_width(effects.back().text + "; " + words) <= effect_width_) {
                effects.back().text += "; " + words;
            } else if (contains(words, " = ")) {
                add(change, Style::kPlain);
            } else {  // a value may be cut, but not a sentence
                for (std::string& line : display_.lines_of(words, display_.width - effect_width_)) {
                    effects.push_back({std::move(line)});
                }
            }
        }
        const bool is_for = code_of(step).starts_with("for ") || code_of(step).starts_with("for(");
        if (step.conditions.size() == 1 && !step.conditions.front()) {
            add(say(is_for && trace_.language == "python" ? "step.no_more" : "step.false"),
                Style::kDim);
        } else if (step.conditions.size() == 1 && !is_for) {
            add(say("step.true"), Style::kDim);
        }
        add_output(replay, effects);
        for (const size_t call : step.ended_calls) {
            if (const explain::Call& ended = trace_.calls[call];
                ended.result && ended.ending == explain::Call::Ending::kValue &&
                call == step.call) {
                add(say("step.returns", replay.text_of(*ended.result, effect_width_)), Style::kDim);
            }
        }
        if (replay.number() == trace_.fatal_step()) {
            add(say("player.stops"), Style::kBad);
        }
        for (const explain::Hint& clue : run_.clues) {
            if (clue.step == replay.number()) {
                add(say("step.see_hint"), Style::kWarning);
            }
        }
        return effects;
    }

    std::string rows_of(const explain::Replay& replay) const {
        const explain::Step& step = replay.step();
        std::string rows =
            step.skipped != 0 ? remark("⋮", say("step.unrecorded", step.skipped)) : "";
        std::vector<Effect> effects = effects_of(replay);
        effects.resize(std::max<size_t>(effects.size(), 1));
        std::string start = start_of_row(std::to_string(replay.number() + 1), place_of(step),
                                         bars_of(step) + shown_code(step));
        for (const Effect& effect : effects) {
            const std::string row =
                start + display_.paint(effect.style, cut_to_width(effect.text, effect_width_));
            rows += row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
            start = start_of_row("", "", bars_of(step));
        }
        return rows;
    }

    const Display& display_;
    const term::TracedRun& run_;
    const explain::Trace& trace_;
    std::optional<size_t> wrong_step_;
    std::vector<std::vector<std::string_view>> lines_;  // by file
    size_t number_width_ = 0;
    size_t place_width_ = kNumberWidth;
    size_t code_width_ = 0;
    size_t effect_width_ = 0;
};

std::string render_traced_input(const Display& display, const term::TracedRun& run) {
    engine::Evidence given;
    if (!run.trace.input.empty()) {
        given.panes.push_back({engine::Pane::Role::kInput, Blob::of(run.trace.input)});
    }
    return join_pieces(
        {run.args.empty() ? "" : display.paragraph(say("step.args", shell_line(run.args)), 2),
         render_evidence(display, given, false)});
}

std::string render_traced_output(const Display& display, const term::TracedRun& run) {
    using Role = engine::Pane::Role;
    const std::string& output = run.trace.output;
    check::Place mark;
    if (run.first_wrong) {
        const std::string_view before = std::string_view(output).substr(0, *run.first_wrong);
        mark = {1 + static_cast<size_t>(std::ranges::count(before, '\n')),
                before.size() - (before.rfind('\n') + 1)};
    }
    engine::Evidence shown;
    if (run.expected && run.verdict != Verdict::kAC) {
        shown.panes.push_back({Role::kExpectedOutput, Blob::of(*run.expected)});
    }
    if (!output.empty() || !shown.panes.empty()) {
        shown.panes.push_back({Role::kOutput, Blob::of(output), mark});
    }
    return render_evidence(display, shown, run.takes_others);
}

std::string render_traced_ending(const Display& display, const term::TracedRun& run) {
    const explain::Trace& trace = run.trace;
    return (run.verdict ? display.paragraph(say("step.verdict", verdict_label(*run.verdict)), 0,
                                            style_of(*run.verdict))
                        : "") +
           display.paragraph(run.message.empty() ? trace.ending : run.message, 2) +
           display.paragraph(trace.differs ? say("step.differs") : Text(), 0, Style::kWarning);
}

}  // namespace

Text origin_of(const term::TracedRun& run) {
    using enum term::TracedRun::Origin;
    return run.origin == kTest ? say("step.on_test", run.test)
                               : say(run.origin == kOwnInput ? "step.on_own" : "step.on_example");
}

std::string render_trace(Display display, const term::TraceView& view, const Text& title,
                         std::optional<StepRange> range) {
    display.width = std::exchange(display.wraps, true)
                        ? std::clamp(display.width, kLeastTraceWidth, kMostTraceWidth)
                        : kPipedTraceWidth;
    const explain::Trace& trace = view->trace;
    const std::vector<char> is_shown = steps_to_show(*view, range);
    const std::optional<Board> board = find_board(trace);
    const auto note = [&](bool applies, const char* key) {
        return applies ? display.paragraph(say(key), 0, Style::kDim) : "";
    };
    return join_pieces(
        {display.paragraph(title + " · " + origin_of(*view), 0, Style::kBold),
         render_traced_input(display, *view),
         trace.steps.empty()
             ? note(true, "step.none")
             : StepTable(display, *view).render(is_shown) +
                   note(trace.was_stopped, "step.stopped") +
                   note(!trace.was_stopped && !trace.reaches_end, "step.no_end") +
                   note(!range && std::ranges::count(is_shown, 0) != 0, "step.see_more"),
         board ? render_board(display, *board) : "", render_traced_output(display, *view),
         render_traced_ending(display, *view), render_hints(display, view->clues)});
}

}  // namespace judge::report
