#pragma once

#include <string>

#include "sandbox/protocol.hpp"

namespace judge::sandbox {

struct Streams {
    int input;
    int output;
    int error;
};

struct Launched {
    pid_t pid = -1;
    UniqueFd refusals;     // where the filter's notifications arrive, if anywhere
    UniqueFd own_process;  // keeps Landlock's rule for /proc/self alive
};

// Starts the program, confined. Throws with the step and errno if that fails. `ruleset` is a
// Landlock ruleset, or -1.
Launched launch(const Order& order, const Streams& streams, const std::string& scratch,
                int ruleset);

// Gives descriptors 0 to 2 to /dev/null, so that no other file is ever opened as one of them.
void park_standard_streams();

}  // namespace judge::sandbox
