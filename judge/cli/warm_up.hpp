#pragma once

#include "cli/context.hpp"

namespace judge::cli {

// If the source was compiled without its precompiled header, starts `judge cache warm` for it in
// the background, at the lowest priority. So the next submission is quick, and this one waits for
// nothing. JUDGE_WARM_UP=0 turns it off.
void warm_up_for_next_time(Context& context, const Source& source);

}  // namespace judge::cli
