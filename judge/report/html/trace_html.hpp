#pragma once

// The player that steps through a trace. It opens at its first step, or at step N if the page's
// address ends in "#step=N". People count steps from 1, so a hint's `step` is N - 1.

#include <string>
#include <string_view>

#include "term/view.hpp"

namespace judge::report {

// For the body of a page that loads trace_script() as a module, and trace_stylesheet(). The site's
// frame does so for a page with `has_player`. A page has room for one player, and should be wide.
std::string trace_fragment(const term::TraceView& view, Locale locale);

// One file that needs nothing else.
std::string trace_page(const term::TraceView& view, const Text& title, Locale locale);

std::string_view trace_script();
std::string_view trace_stylesheet();

}  // namespace judge::report
