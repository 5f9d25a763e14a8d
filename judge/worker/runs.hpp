#pragma once

// Trying code on the server without handing it in.

#include "intake/submission.hpp"
#include "term/run_outcome.hpp"

namespace judge::worker {

constexpr Bytes kMaxOwnInput = 256 * kKiB;

struct RunRequest {
    Submission submission;
    std::optional<std::string> input;  // if absent, the samples
    std::vector<std::string> personal_tests;
    bool may_check = true;  // other inputs than the samples
};

// The request and the outcome both have a stored form. A reader gets the outcome through
// view_for().
term::RunOutcome carry_out(Revision& revision, const RunRequest& request,
                           const std::stop_token& stop);

}  // namespace judge::worker
