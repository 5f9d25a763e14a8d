#pragma once

// What happens inside the autograder: from a result to Gradescope's results.json.

#include "base/json.hpp"
#include "engine/result.hpp"

namespace judge {

// A row for each group. Of a hidden group it has the score and nothing else.
Json graded_results(const Problem& problem, const Result& whole, Locale locale);
// For an upload that cannot be judged, as its program is unclear. That is no mark.
Json refused_results(const Text& reason, Locale locale);
// For a fault of the judge or the problem, which only staff get to read.
Json ungraded_results(const Text& fault, Locale locale);

}  // namespace judge
