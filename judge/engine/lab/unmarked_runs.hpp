#pragma once

// Runs of a lab's tests that decide no mark: for Run, `explain` and `audit`.

#include "engine/experiment.hpp"
#include "engine/lab/unit.hpp"

namespace judge::engine {

// The problem must be a lab.
UnitHarness& lab_of(Revision& revision);

// Throws a UserError if the visible tests cannot be built without the hidden ones.
void require_visible_driver(Revision& revision);

// It holds nothing that only hidden tests use, so all that it says may be shown.
compile::Build build_with_visible_tests(Revision& revision, const Source& solution);

// One for each visible test, or for the one of that name. After a time-out, the rest may be SKIP.
// If nothing can be run there is only one, which is CE and has no name.
std::vector<Experiment> run_visible_tests(Revision& revision, const Source& solution,
                                          const std::string& only, const std::stop_token& stop);

// One for each of the problem's tests. After a failure, the rest may be SKIP. Their words may quote
// hidden tests.
std::vector<TestResult> run_until_failure(Revision& revision, const compile::Program& program,
                                          const std::stop_token& stop);
// One for each of these.
std::vector<TestResult> run_until_failure(Revision& revision, const compile::Program& program,
                                          const std::vector<size_t>& tests,
                                          const std::stop_token& stop);

}  // namespace judge::engine
