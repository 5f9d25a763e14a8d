#pragma once

#include <string>

#include "report/tally.hpp"

namespace judge::report {

// A suite per problem, with a case for its test data and one per solution.
std::string junit_report(const engine::Verification& verification, bool strict, Locale locale);

}  // namespace judge::report
