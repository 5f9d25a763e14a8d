#pragma once

// How the same few things read in every view.

#include <span>
#include <string>

#include "base/strings.hpp"
#include "engine/result.hpp"
#include "report/display.hpp"

namespace judge::report {

// "40 / 100"
std::string format_score(double score, double max_score);
// "12 ms", "1.25 s"
std::string format_run_time(Duration time);

Style style_of(Verdict verdict);
// "✗ Wrong answer (WA)"
Text verdict_label(Verdict verdict);

// `takes_others` is true where the stored answer need not be the only right one.
Text caption_of(const engine::Pane& pane, const engine::Evidence& evidence, bool takes_others);

// With the checker's words for the staff, where it had none for the student. view_for() takes
// those away.
Text full_message(const engine::TestResult& test);

// The most that any one of the tests took.
struct Peak {
    Duration cpu{};
    Bytes memory = 0;
};
Peak peak_of(std::span<const engine::TestResult> tests);

// The first lines of raw text, printable, with a last line that says how many were left out.
Text first_lines(std::string_view bytes, size_t count);

}  // namespace judge::report
