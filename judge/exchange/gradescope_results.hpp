#pragma once

// What happens inside the autograder: from the uploaded files to Gradescope's results.json.

#include "base/json.hpp"
#include "compile/language.hpp"
#include "engine/result.hpp"

namespace judge {

// The one source file in the folder or below it; of several, the one named after the problem.
// Throws a UserError that tells the student what to upload.
fs::path find_upload(const fs::path& folder, const std::string& problem_id,
                     const Languages& languages);

// A row for each group. Of a hidden group it has the score and nothing else.
Json graded_results(const Result& result, bool by_checker, Locale locale);
// For an upload that cannot be judged, through the student's own fault.
Json refused_results(const Text& reason, Locale locale);
// For a fault of the judge or the problem, which only staff get to read.
Json ungraded_results(const Text& fault, Locale locale);

}  // namespace judge
