#pragma once

#include "cli/command.hpp"

namespace judge::cli {

// `test add`, `test list`, `test remove` and `test generate`.
CommandSpec test_command();

}  // namespace judge::cli
