#pragma once

#include <string>

#include "cli/parser.hpp"
#include "report/display.hpp"

namespace judge {

// Throws a UserError, with the nearest name where one is mistyped, unless the call can be run.
void check_call(const Call& call);

// The help page of the call's command.
std::string render_help(const Display& display, const Call& call);

}  // namespace judge
