#pragma once

#include "explain/clues/clues.hpp"
#include "explain/clues/findings.hpp"

namespace judge::explain::clues {

// What shows only beside the answer, or beside runs on other inputs.
std::vector<Finding> findings_across_runs(const Study& study, const Contrast& contrast);

}  // namespace judge::explain::clues
