#pragma once

// Trying code on the server without handing it in.

#include "intake/submission.hpp"
#include "term/run_outcome.hpp"

namespace judge::worker {

constexpr Bytes kMaxOwnInput = 256 * kKiB;  // with its files

// What a person gives their program.
struct OwnInput {
    std::string input;
    problem::Args args;
    std::vector<intake::SubmittedFile> files;

    bool operator==(const OwnInput&) const = default;
};

struct RunRequest {
    Submission submission;
    std::optional<OwnInput> own;  // if absent, the samples, or a lab's visible tests
    std::vector<OwnInput> personal_tests;
    bool may_check = true;  // other inputs than the samples
    std::string sample;     // the name of the only one to run; empty for all
};

// `name` is for messages.
engine::Trial trial_of(Revision& revision, const OwnInput& own, bool may_check, const Text& name);
// By the id of a trial in the request's outcome. None if that is of a test.
std::optional<OwnInput> input_of_trial(const RunRequest& request, const std::string& id);

// The request and the outcome both have a stored form. A reader gets the outcome through
// view_for().
term::RunOutcome carry_out(Revision& revision, const RunRequest& request,
                           const std::stop_token& stop);

// For one who has the course's files: on any test, and with no picture.
term::RunOutcome run_once(Revision& revision, const Source& source, const engine::Trial& trial);

std::vector<std::string> visible_test_names(const Problem& problem);

}  // namespace judge::worker
