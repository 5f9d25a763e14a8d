#pragma once

#include "server/marks.hpp"
#include "server/revisions.hpp"

namespace judge {

// Tells whether a result was earned on another revision than the one that serves now. It asks for
// each problem once, so make one for each page.
IsStale staleness(Revisions& revisions);

}  // namespace judge
