#pragma once

#include <string>

#include "sandbox/protocol.hpp"

namespace judge::sandbox {

struct Streams {
    int input;
    int output;
    int error;

    void make_standard() const {
        checked(::dup2(input, STDIN_FILENO), "set stdin");
        checked(::dup2(output, STDOUT_FILENO), "set stdout");
        checked(::dup2(error, STDERR_FILENO), "set stderr");
    }
};

struct Launched {
    pid_t pid = -1;
    UniqueFd refusals;       // where the filter's notifications arrive, if anywhere
    UniqueFd own_process;    // keeps Landlock's rule for /proc/self alive
    bool is_forked = false;  // so the supervisor's other child is the fork server
};

// Starts the program, confined. Throws with the step and errno if that fails. `ruleset` is a
// Landlock ruleset, or -1.
Launched launch(const Order& order, const Streams& streams, const std::string& scratch,
                int ruleset);

std::vector<std::string> environment_of(const Request& request, const std::string& scratch);
// For exec.
std::vector<char*> c_strings(const std::vector<std::string>& strings);

// Gives descriptors 0 to 2 to /dev/null, so that no other file is ever opened as one of them.
void park_standard_streams();

}  // namespace judge::sandbox
