#pragma once

// Trying code on the server without handing it in.

#include "base/json.hpp"
#include "engine/experiment.hpp"
#include "explain/explanation.hpp"
#include "intake/submission.hpp"

namespace judge::worker {

constexpr Bytes kMaxOwnInput = 256 * kKiB;

struct RunRequest {
    Submission submission;
    std::optional<std::string> input;  // if absent, the samples
    std::vector<std::string> personal_tests;
    bool may_check = true;  // other inputs than the samples
};

// It holds nothing that a student may not see.
struct RunOutcome {
    struct Trial {
        Text name;
        engine::Experiment experiment;
        explain::Picture picture;
    };

    std::vector<Trial> trials;  // they end at a compile error or a time-out
    Text fault;                 // why there are none
    sandbox::Isolation isolation = sandbox::Isolation::kNone;
    bool takes_others = false;
};

RunOutcome carry_out(Revision& revision, const RunRequest& request, const std::stop_token& stop);

Json json_of(const RunRequest& request);
Json json_of(const RunOutcome& outcome);
RunRequest request_from(const Json& json);
RunOutcome outcome_from(const Json& json);

}  // namespace judge::worker
