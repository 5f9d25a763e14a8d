#pragma once

#include "base/json.hpp"
#include "term/traced_run.hpp"

namespace judge::report {

// What the player's script is given: TraceData in player/trace.d.ts. All its text is printable.
Json player_data(const term::TracedRun& run, Locale locale);

}  // namespace judge::report
