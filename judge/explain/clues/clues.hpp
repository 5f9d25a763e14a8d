#pragma once

// What a trace proves, as hints that each have a step.

#include <functional>

#include "explain/explanation.hpp"
#include "explain/trace/trace.hpp"

namespace judge::explain {

// A clue tells of a line, so it needs `feedback: "line"`.
constexpr std::string_view kCluePrefix = "trace-";
inline bool is_clue(const Hint& hint) {
    return hint.id.starts_with(kCluePrefix);
}

// From one run alone, which may even be right: at most three, the strongest first.
std::vector<Hint> clues_of(const Trace& trace);

struct TraceClue {
    Hint hint;
    Suspect line;
    bool is_sure = false;
    bool is_suspect = false;  // strong enough for its line to be named
    std::optional<Suspect> other_line = std::nullopt;
};

// What else is known of a run that fails.
struct Contrast {
    struct Run {
        Trace trace;  // its first steps, on another input
        bool passes = false;
    };

    Verdict verdict = Verdict::kWA;
    std::vector<Run> others;
    // The reference solution on the same input, or null. It is asked for only if it matters.
    std::function<const Trace*()> reference;
    std::vector<FaultKind> supposed;  // the kinds of cause that hints on the output suppose
    // Where the output first goes wrong, if it has the right values in the wrong form.
    std::optional<Bytes> wrong_form;
    char answer_start = 0;  // of a wrong answer's one right output
};

// At most three, the strongest first. Only one from another input has no step.
std::vector<TraceClue> clues_of(const Trace& trace, const Contrast& contrast);

// Names the lines of the strong clues after the suspects that there are, and returns the hints of
// those clues that still stand.
std::vector<Hint> add_clues(std::vector<TraceClue> clues, Verdict verdict,
                            std::vector<Suspect>& suspects);

}  // namespace judge::explain
