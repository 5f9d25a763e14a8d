#pragma once

#include "author/baseline.hpp"

namespace judge::author {

// In the order of Problem::solutions, without those that are declared not to compile.
std::vector<AuditedSolution> audit_solutions(const Baseline& baseline);

}  // namespace judge::author
