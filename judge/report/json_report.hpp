#pragma once

#include <span>

#include "base/json.hpp"
#include "report/tally.hpp"
#include "term/view.hpp"

namespace judge::report {

constexpr int kReportSchema = 1;

// A whole number has no fraction: 100, not 100.0.
Json number_json(double number);
Json limits_json(const problem::ProblemLimits& limits);
Json test_json(const engine::TestResult& test, Locale locale);
Json result_json(const Result& result, Locale locale);
Json suspects_json(std::span<const explain::Suspect> suspects, Locale locale);
Json hints_json(std::span<const explain::Hint> hints, Locale locale);
Json crash_json(const std::optional<explain::Crash>& crash, Locale locale);
// The result, with the explanation's keys added.
Json explanation_json(const term::ResultView& view, Locale locale);
Json error_json(const Text& message, Locale locale);
Json verification_json(const engine::Verification& verification, bool strict, Locale locale);

}  // namespace judge::report
