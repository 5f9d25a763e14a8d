#pragma once

#include "term/view.hpp"

namespace judge::term {

// For the tests of what draws a view: one that hides nothing.
inline ResultView whole_view(const Result& result, const Explanation& explanation = {}) {
    return view_for({Audience::kStaff}, explain::ExplainedResult{result, explanation});
}

}  // namespace judge::term
