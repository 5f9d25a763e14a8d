#pragma once

// "Step through", on a server.

#include "base/json.hpp"
#include "term/traced_run.hpp"
#include "worker/runs.hpp"

namespace judge::worker {

// A job of the same kind as a run.
struct TraceRequest {
    // Its `own` is the input. Without that, its `sample` names a test, or the first is taken.
    RunRequest run;
    term::TracedRun::Origin origin = term::TracedRun::Origin::kTest;
    bool is_of_visible_tests = false;
    // The explanation's, which rest on other runs too. Else the trace gets its own.
    std::vector<explain::Hint> clues;
};

Json stored_request(const TraceRequest& request);
// Of a job's request, packed. Else it is a plain run's.
bool is_trace_request(const std::string& request);

// Gives a TracedRun in its stored form, packed. It refuses a hidden test, and what was made from
// one.
std::string carry_out_trace(Revision& revision, const std::string& request,
                            const std::stop_token& stop);
// The same for a job that failed.
std::string failed_trace(const Text& fault);

}  // namespace judge::worker
