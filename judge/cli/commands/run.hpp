#pragma once

// What `judge trace` shares with `judge run`.

#include "cli/command.hpp"
#include "engine/experiment.hpp"
#include "intake/submission.hpp"

namespace judge::cli {

// Whether it has --input, --file or "--".
bool gives_input(const Arguments& arguments);
engine::Trial choose_input(Context& context, const Arguments& arguments, Revision& revision);

// Of a solution that does not compile. It returns the exit status.
int report_failed_build(Context& context, Revision& revision, const Submission& submission,
                        const Source& source);

}  // namespace judge::cli
