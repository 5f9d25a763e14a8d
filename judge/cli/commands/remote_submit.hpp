#pragma once

#include "cli/command.hpp"
#include "worker/runs.hpp"

namespace judge::cli {

// `judge submit --server`. It needs no course, no compiler and no sandbox.
int submit_to_server(Context& context, const Arguments& arguments);

// `judge run --server`. It makes no submission.
term::RunOutcome run_on_server(Context& context, const Arguments& arguments,
                               const std::string& input);

}  // namespace judge::cli
