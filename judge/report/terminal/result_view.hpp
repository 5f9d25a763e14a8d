#pragma once

// What a student reads after judging. Each piece is whole lines, or empty if it has nothing to say.

#include <functional>
#include <string>
#include <vector>

#include "engine/result.hpp"
#include "report/display.hpp"
#include "report/terminal/table.hpp"

namespace judge::report {

// "min-steps · mine.cpp"
Text title_of(const Result& result);
Text limits_of(const Result& result);
// Empty unless a group that it requires has failed.
Text why_blocked(const engine::GroupResult& group);
// The group's name, verdict, tests passed, score, time and memory.
std::vector<Cell> group_row(const Result& result, size_t index);

// The compiler's errors or warnings, cut to the first screenful.
std::string render_diagnostics(const Display& display, std::string_view diagnostics, bool failed);
std::string render_groups(const Display& display, const Result& result);
// The deciding test, its evidence, and what was wrong on it. `takes_others` is true where the
// stored answer need not be the only right one.
std::string render_first_failure(const Display& display, const Result& result, bool takes_others);
std::string render_what_is_wrong(const Display& display, const Text& message);
std::string render_evidence(const Display& display, const engine::Evidence& evidence,
                            bool takes_others);
std::string render_panes(const Display& display, const engine::Evidence& evidence,
                         bool takes_others,
                         const std::function<bool(const engine::Pane&)>& is_shown);
std::string render_error_output(const Display& display, std::string_view error_output);
// The verdict and the score. It comes last, where the eye lands.
std::string render_verdict(const Display& display, const Result& result);

// With an empty line between those that are not empty.
std::string join_pieces(const std::vector<std::string>& pieces);

// Empty unless a group ended at a failure with tests left to run.
Text why_skipped(const Result& result);

// All the pieces, with `advice` after the first failure.
std::string render_result(const Display& display, const Result& result, bool takes_others,
                          const std::vector<std::string>& advice = {});

}  // namespace judge::report
