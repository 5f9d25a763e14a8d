#pragma once

#include "engine/revision.hpp"

namespace judge::engine {

// What a user wants to try a program on.
struct Trial {
    TestCase test;
    bool has_answer = false;  // it is one of the problem's tests; else the reference gives one
    std::optional<Text> complaint;  // the validator's, about its input
    Text unchecked;                 // why this user may not have it checked
    bool heeds_rules = true;
};

// With the input as a person saved it. `name` is for messages.
Trial own_trial(Revision& revision, TestCase given, const std::string& name);

// One run that is not handed in.
struct Experiment {
    std::string diagnostics;
    TestResult result;
    Evidence evidence;
    Text unchecked;  // why nothing looked at the output, if that is so

    bool lacks_answer = false;  // `unchecked` is then the reference's fault, and may quote it

    bool has_verdict() const { return result.verdict != Verdict::kAC || unchecked.empty(); }
};

Experiment run_experiment(Revision& revision, const Source& source, const Trial& trial,
                          const std::stop_token& stop = {});

}  // namespace judge::engine
