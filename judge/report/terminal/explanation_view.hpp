#pragma once

// What `judge explain` prints, and the parts of it that `submit` and the pages share.

#include <span>
#include <string>

#include "report/display.hpp"
#include "report/result_extras.hpp"
#include "term/view.hpp"

namespace judge::report {

Text counterexample_title(const explain::Counterexample& counterexample);
// Empty unless its validity is only inferred.
Text inferred_remark(const explain::Counterexample& counterexample);
// Where it came from, how far it can be trusted, and its verdict if that is not the submission's.
// It may be empty.
Text counterexample_remark(const explain::Counterexample& counterexample, const Result& result);

// With the number of its step, if it has one.
Text hint_with_step(const explain::Hint& hint);
std::string render_hints(const Display& display, std::span<const explain::Hint> hints);
// A sentence, and under it a command on one line, so that it can be copied.
std::string render_command(const Display& display, const Text& purpose, const std::string& command);

std::string render_counterexample(const Display& display,
                                  const explain::Counterexample& counterexample,
                                  const Result& result, bool takes_others);
// The hints, the marked lines and the growth.
std::string render_causes(const Display& display, const Result& result,
                          const Explanation& explanation, std::span<const intake::ShownFile> files);

// An explanation comes in two parts, so that the first need not wait for the search for the line.
// This one is the verdict and the failing input.
std::string render_opening(const Display& display, const term::ResultView& view, bool takes_others);
// What follows the opening that was made of `opened`. Unless it is empty, it starts with an empty
// line.
std::string render_rest(const Display& display, const term::ResultView& view,
                        const Explanation& opened, const ResultExtras& extras);

}  // namespace judge::report
