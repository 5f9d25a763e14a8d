#pragma once

#include "engine/revision.hpp"

namespace judge::engine {

// One run on an input of the user's choice.
struct Experiment {
    std::string diagnostics;
    TestResult result;
    Evidence evidence;
    Text unchecked;  // why nothing looked at the output, if that is so

    bool lacks_answer = false;  // `unchecked` is then the reference's fault, and may quote it

    bool has_verdict() const { return result.verdict != Verdict::kAC || unchecked.empty(); }
};

// The output is checked against `answer`, or else the reference solution's, unless the input is
// invalid.
Experiment run_experiment(Revision& revision, const Source& source, const Tools::Admitted& admitted,
                          const std::optional<Blob>& answer = {}, const std::stop_token& stop = {});

}  // namespace judge::engine
