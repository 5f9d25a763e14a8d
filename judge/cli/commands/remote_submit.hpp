#pragma once

#include "cli/command.hpp"
#include "worker/runs.hpp"

namespace judge::cli {

// `judge submit --server`. It needs no course, no compiler and no sandbox.
int submit_to_server(Context& context, const Arguments& arguments);

// `judge run --server`. It makes no submission.
// Without `given`, on the test that --test names, or else on a lab's visible tests.
term::RunOutcome run_on_server(Context& context, const Arguments& arguments,
                               const std::optional<engine::TestCase>& given);

bool is_lab_on_server(const Arguments& arguments);

}  // namespace judge::cli
