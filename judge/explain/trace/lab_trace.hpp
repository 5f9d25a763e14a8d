#pragma once

#include "engine/revision.hpp"
#include "explain/trace/trace.hpp"

namespace judge::explain {

// The student's steps in one of a lab's tests, by its number among the problem's. The build holds
// nothing of a hidden test. A UserError says why there can be no trace, as for a test that is
// hidden.
Trace trace_of_unit_test(Revision& revision, const Source& solution, size_t test,
                         const std::stop_token& stop);

}  // namespace judge::explain
