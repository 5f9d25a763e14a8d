#pragma once

// The work of Check, Audit and Suggest, as findings that a page can show in either language:
//
//     is_clean, conclusion
//     remarks       each with `tone` ("bad", "warning" or "dim"), `words` and perhaps `code`
//     solutions     each with `name`, `expected`, `got`, `score` and `is_right`
//     suggestions   each with `reason`, `input`, `answer`, `args` and `files`

#include "author/editing/working_copy.hpp"
#include "web/pages/staff/editing/checks.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// `kind` is "check", "audit" or "suggest".
CheckJobs::Work work_of_kind(Site& site, const std::string& kind, const std::string& id,
                             const author::FrozenProblem& frozen);

}  // namespace judge::web
