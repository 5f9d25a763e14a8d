#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "report/result_extras.hpp"
#include "term/view.hpp"

namespace judge::report {

// A result and its explanation, which may be empty, as HTML for the body of a page.
std::string result_fragment(const term::ResultView& view, const ResultExtras& extras,
                            Locale locale);

// Each trial under its name. Unfolded are the one on the input that was typed, and the first that
// fails, or else the first. If the page has a form `trace`, each gets a button for that.
std::vector<std::string> trial_fragments(const term::RunView& run, Locale locale,
                                         bool has_trace_form = false);

// For an editor: the compiler's errors and the suspects, each with `file`, `line` and `message`.
Json line_marks(const term::ResultView& view, std::span<const intake::ShownFile> files,
                Locale locale);
Json line_marks(const term::RunView& run, std::span<const intake::ShownFile> files, Locale locale);

}  // namespace judge::report
