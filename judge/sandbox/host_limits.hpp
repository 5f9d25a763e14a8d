#pragma once

// The limits that the judge itself was started with. The sandbox cannot raise a hard one.

#include "sandbox/request.hpp"

namespace judge {

// Throws a JudgeError for a run that may have met such a limit before its own.
void require_fair_limits(const Facts& facts, const Limits& limits);

}  // namespace judge
