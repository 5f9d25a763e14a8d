#pragma once

// What `judge explain` prints, and the parts of it that `submit` and the pages share.

#include <span>
#include <string>

#include "explain/explanation.hpp"
#include "report/display.hpp"

namespace judge {

Text counterexample_title(const Counterexample& counterexample);
// Where it came from, and its verdict if that is not the submission's. It may be empty.
Text counterexample_remark(const Counterexample& counterexample, const Result& result);
Text hints_title(std::span<const Hint> hints);
Text crash_title(const Crash& crash, const Result& result);

std::string render_hints(const Display& display, std::span<const Hint> hints);
// A sentence, and under it a command on one line, so that it can be copied.
std::string render_command(const Display& display, const Text& purpose, const std::string& command);

// `replay` is the command that runs the solution on the counterexample, or empty.
std::string render_explanation(const Display& display, const Result& result,
                               const Explanation& explanation, bool by_checker,
                               const std::string& replay);

}  // namespace judge
