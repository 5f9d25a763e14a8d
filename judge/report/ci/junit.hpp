#pragma once

#include <string>

#include "report/tally.hpp"

namespace judge {

// A suite per problem, with a case for its test data and one per solution.
std::string junit_report(const Verification& verification, bool strict, Locale locale);

}  // namespace judge
