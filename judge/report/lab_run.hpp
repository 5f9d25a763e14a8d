#pragma once

// A run of a lab's visible tests.

#include "base/json.hpp"
#include "report/display.hpp"
#include "term/view.hpp"

namespace judge::report {

// That of the first test that failed, or else AC.
Verdict verdict_of_run(const term::RunOutcome& run);
// "3 of 5 visible tests passed". Empty unless some of a lab's tests were run.
Text unit_test_tally(const term::RunOutcome& run);

std::string render_lab_run(const Display& display, const term::RunOutcome& run);
Json lab_run_json(const term::RunOutcome& run, const std::string& problem, Locale locale);

}  // namespace judge::report
