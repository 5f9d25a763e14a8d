#include "report/terminal/progress.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/wording.hpp"

namespace judge::report {
namespace {

std::string bar_of(const Display& display, size_t done, size_t total, size_t width) {
    const size_t filled = total == 0 ? 0 : width * std::min(done, total) / total;
    const auto stretch = [](size_t size, std::string_view piece) {
        return replace_all(std::string(size, ' '), " ", piece);
    };
    return display.paint(Style::kAccent, stretch(filled, "━")) +
           display.paint(Style::kDim, stretch(width - filled, "─"));
}

Text describe_step(const engine::TestResult& test) {
    const std::string step = fmt::format("{:<4} {}", problem::code_of(test.verdict), test.name);
    return test.verdict == Verdict::kSkip
               ? step
               : fmt::format("{} ({}, {})", step, format_run_time(test.cpu),
                             format_size(test.memory));
}

}  // namespace

// A status leaves the last column free: a line that wrapped could not be erased.
void Progress::begin(const Text& activity) {
    const Display& display = terminal_.display();
    if (terminal_.is_interactive()) {
        terminal_.show_status(cut_to_width(display.words(activity), display.width - 1));
    } else {
        terminal_.write(display.words(activity) + "\n");
    }
}

void Progress::update(const Text& activity) {
    const std::string& words = activity.english();
    const std::string before_figures(words.begin(), std::ranges::find_if(words, is_digit));
    if (terminal_.is_interactive() || kinds_shown_.insert(before_figures).second) {
        begin(activity);
    }
}

void Progress::advance(size_t done, size_t total, const Text& step) {
    const Display& display = terminal_.display();
    const std::string count = fmt::format("{:>{}}/{}", done, std::to_string(total).size(), total);
    if (!terminal_.is_interactive()) {
        terminal_.write(fmt::format("[{}] {}\n", count, display.words(step)));
        return;
    }
    // A third of the width is kept for the bar, whose characters some fonts draw twice as wide.
    const size_t bar_width = std::min<size_t>(20, display.width / 6);
    const std::string label = fmt::format(" {}  {}", count, display.words(step));
    terminal_.show_status(bar_of(display, done, total, bar_width) +
                          cut_to_width(label, display.width - 2 * bar_width - 1));
}

engine::Listener Progress::listener(const std::string& source_name) {
    return [this, source_name](const engine::Event& event) {
        switch (event.kind) {
            case engine::Event::Kind::kCompiling:
                return begin(say("progress.compiling", source_name));
            case engine::Event::Kind::kTesting:
                return begin(say("progress.testing", event.total));
            case engine::Event::Kind::kTestJudged:
                return advance(event.done, event.total, describe_step(*event.test));
        }
    };
}

Result grade_with_progress(Terminal& terminal, Revision& revision, const Source& source,
                           engine::JudgeOptions options) {
    Progress progress(terminal);
    options.listener = progress.listener(source.name);
    return engine::judge_solution(revision, source, options);
}

}  // namespace judge::report
