#pragma once

// Tracing a program on one input, for `judge trace` and for "Step through".

#include <future>

#include "engine/experiment.hpp"
#include "explain/trace/tracer.hpp"
#include "term/traced_run.hpp"

namespace judge::worker {

// A program that talks with another cannot be. The second says so in a UserError.
bool can_be_traced(const Problem& problem);
void require_traceable(const Problem& problem);

// The first visible one.
std::optional<size_t> first_sample(const Problem& problem);

// Where the evidence marks a fault in all that was printed, as an offset in that.
std::optional<Bytes> first_wrong_byte(const engine::Evidence& evidence);

// One solution to trace. With more than one job, its traced build is made while the caller looks
// for an input.
class TracedSolution {
public:
    TracedSolution(Revision& revision, const Source& source, unsigned jobs);

    // The solution must compile. These leave the origin and the test's name to the caller, and
    // throw a UserError if there can be no trace.
    term::TracedRun on(engine::Trial trial, const std::stop_token& stop);
    term::TracedRun on(const explain::Counterexample& example, const engine::TestCase& test,
                       const std::stop_token& stop);

private:
    term::TracedRun finish(explain::Trace trace, const engine::Experiment& plain) const;

    Revision& revision_;
    const Source source_;
    const explain::EditableSource editable_;
    const std::launch when_;
    std::shared_future<std::unique_ptr<explain::Tracer>> tracer_;
};

// On the visible test of that name. Without a name, on the first that fails, or else the first.
term::TracedRun trace_unit_test(Revision& revision, const Source& source, const std::string& name,
                                const std::stop_token& stop);

}  // namespace judge::worker
