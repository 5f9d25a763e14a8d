#pragma once

#include "cli/command.hpp"

namespace judge {

// `test add`, `test list`, `test remove` and `test generate`.
CommandSpec test_command();

}  // namespace judge
