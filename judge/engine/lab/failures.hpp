#pragma once

// What a student is told of an adapter's "fail" record.

#include "engine/lab/records.hpp"
#include "engine/outcome.hpp"

namespace judge::engine {

// CE means that the test needs something which the student's files lack.
Outcome outcome_of_failure(const LabRecord& failure, const problem::ProblemLimits& limits);

// What was expected beside what came, where the record has values.
std::vector<Pane> value_panes(const LabRecord& failure);

}  // namespace judge::engine
