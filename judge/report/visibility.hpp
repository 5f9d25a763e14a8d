#pragma once

#include "explain/explain.hpp"

namespace judge {

// The one place that decides what a reader may see. It goes by the problem as it is now, not as it
// was when the result was made; `problem` is null if it is gone or broken.
//
// A student gets only the verdicts of hidden tests, which are named "group/#1" and so on, and no
// explanation that came from one. Of a JE only the verdict is left, since its details may quote any
// of the problem's files.
ExplainedResult view_for(Reader reader, ExplainedResult whole, const Problem* problem);

}  // namespace judge
