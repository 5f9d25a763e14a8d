#pragma once

#include "author/proving_ground.hpp"

namespace judge {

// In the order of Problem::solutions, without those that are declared not to compile.
std::vector<AuditedSolution> audit_solutions(const ProvingGround& ground);

}  // namespace judge
