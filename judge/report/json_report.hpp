#pragma once

#include <span>

#include "base/json.hpp"
#include "explain/explanation.hpp"
#include "report/tally.hpp"

namespace judge {

constexpr int kReportSchema = 1;

// A whole number has no fraction: 100, not 100.0.
Json number_json(double number);
Json limits_json(const ProblemLimits& limits);
Json test_json(const TestResult& test, Locale locale);
Json result_json(const Result& result, Locale locale);
Json suspects_json(std::span<const Suspect> suspects, Locale locale);
// The result, with the explanation's keys added.
Json explanation_json(const Result& result, const Explanation& explanation, Locale locale);
Json error_json(const Text& message, Locale locale);
Json verification_json(const Verification& verification, bool strict, Locale locale);

}  // namespace judge
