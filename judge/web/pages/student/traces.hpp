#pragma once

#include "web/coursework.hpp"
#include "worker/trace_job.hpp"

namespace judge::web {

// Whether a page has "Step through" for this visitor.
bool offers_trace(const RequestContext& context, const term::Viewer& viewer);

// On the counterexample that the reader is shown, or else on the test that failed; with no code in
// it yet. None if there is no such input, or it is not at hand, or it is of a hidden test.
std::optional<worker::TraceRequest> trace_of_failure(const term::Viewer& viewer,
                                                     const term::ResultView& view);

}  // namespace judge::web
