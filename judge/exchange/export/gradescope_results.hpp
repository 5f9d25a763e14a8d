#pragma once

// What happens inside the autograder: from a result to Gradescope's results.json.

#include <span>

#include "base/json.hpp"
#include "explain/explanation.hpp"
#include "intake/intake.hpp"

namespace judge::exchange {

// False if only a hidden test shows the verdict, which an explanation would give away.
bool may_explain_on_gradescope(const Result& result);

// A row for each group, under the explanation. Of a hidden group it has the score and nothing else.
Json graded_results(const Problem& problem, const explain::ExplainedResult& whole,
                    std::span<const intake::ShownFile> files, Locale locale);
// For an upload that cannot be judged, as its program is unclear. That is no mark.
Json refused_results(const Text& reason, Locale locale);
// For a fault of the judge or the problem, which only staff get to read.
Json ungraded_results(const Text& fault, Locale locale);

}  // namespace judge::exchange
