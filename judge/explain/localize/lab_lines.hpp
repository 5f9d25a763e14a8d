#pragma once

#include "explain/explain.hpp"

namespace judge::explain {

// The lines at fault in a lab, where the failed test is the example already.
void find_lines_in_lab(Inputs& inputs, const Source& solution, const Result& result, Reader reader,
                       const Effort& effort, Explanation& explanation);

}  // namespace judge::explain
