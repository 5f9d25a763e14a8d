#pragma once

#include "cli/command.hpp"

namespace judge {

// `judge submit --server`. It needs no course, no compiler and no sandbox.
int submit_to_server(Context& context, const Arguments& arguments);

}  // namespace judge
