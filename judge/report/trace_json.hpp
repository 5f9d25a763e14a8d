#pragma once

#include "base/json.hpp"
#include "term/view.hpp"

namespace judge::report {

// What `judge trace --json` prints; docs/trace.md has its keys. Past about `room` bytes of values,
// the steps in the middle lose theirs.
Json trace_json(const term::TraceView& view, const std::string& problem, Locale locale,
                Bytes room = 4 * kMiB);

}  // namespace judge::report
