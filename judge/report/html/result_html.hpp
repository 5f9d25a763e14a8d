#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "engine/experiment.hpp"
#include "explain/explanation.hpp"
#include "report/result_extras.hpp"

namespace judge::report {

// A result and its explanation, which may be empty, as HTML for the body of a page. It shows all
// that it is given: pass them through view_for() first.
std::string result_fragment(const Result& result, const Explanation& explanation,
                            const ResultExtras& extras, Locale locale);

// One run, folded under its name unless it `is_open`.
std::string experiment_fragment(const Text& name, const engine::Experiment& experiment,
                                const explain::Picture& picture, const ResultExtras& extras,
                                bool is_open, Locale locale);

// For an editor: the compiler's errors and the suspects, each with `file`, `line` and `message`.
Json line_marks(const Result& result, const Explanation& explanation,
                std::span<const intake::ShownFile> files, Locale locale);

}  // namespace judge::report
