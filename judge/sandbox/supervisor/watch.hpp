#pragma once

#include "sandbox/supervisor/launch.hpp"
#include "sandbox/supervisor/relay.hpp"
#include "sandbox/supervisor/scratch.hpp"
#include "sandbox/supervisor/typist.hpp"

namespace judge::sandbox {

struct Watched {
    const Launched& program;
    Policy policy;
    const Limits& limits;
    const Scratch& scratch;
    int signals;  // a signalfd for SIGCHLD, and for the signals that end the supervisor
    int output;
    int error_pipe;
    std::chrono::steady_clock::time_point start;
    const Line& line;
    Relay* relay;    // for the solution of a dialogue
    Typist* typist;  // for a typed input
};

// Enforces the limits until the program ends or the judge calls it off. However it returns, every
// process of the run is gone.
Facts watch(const Watched& run);

// Reads the signalfd, and throws if the supervisor is told to end.
void take_signals(int signals);

}  // namespace judge::sandbox
