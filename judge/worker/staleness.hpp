#pragma once

#include "term/marks.hpp"
#include "worker/revisions.hpp"

namespace judge::worker {

// Tells whether a result was earned on another revision than the one that serves now. It asks for
// each problem once, so make one for each page.
term::IsStale staleness(Revisions& revisions);

}  // namespace judge::worker
