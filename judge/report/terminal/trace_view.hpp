#pragma once

#include "report/display.hpp"
#include "term/view.hpp"

namespace judge::report {

// As people count them, from 1. Both ends are in it.
struct StepRange {
    size_t first = 1;
    size_t last = SIZE_MAX;
};

// "on the test sample/01"
Text origin_of(const term::TracedRun& run);

// The input, a table of the steps, the output, and what is wrong. Without a range, a long run shows
// its start, its end, and the steps round the first wrong character and each clue.
std::string render_trace(Display display, const term::TraceView& view, const Text& title,
                         std::optional<StepRange> range);

}  // namespace judge::report
