#pragma once

#include "sandbox/channel.hpp"

// What a supervisor says to its fork server, and to each process that the server makes.

namespace judge::sandbox {

// As a fork server finds them.
constexpr int kForkServerSocket = 3;
constexpr int kForkLibrary = 4;

// All that the server learns of a run, so that no later copy of it holds anything of this one.
struct ForkCall {
    SharedFd socket;  // to the new process

    void fields(auto& visit) { visit(socket); }
};

struct ForkOrder {
    std::vector<std::string> arguments;
    Limits limits;
    std::string filter;
    std::vector<SharedFd> streams;
    SharedFd ruleset;

    void fields(auto& visit) { visit(arguments, limits, filter, streams, ruleset); }
};

// From a process that is confined. One that could not be just ends.
struct ForkReply {
    pid_t pid = -1;
    SharedFd refusals;
    SharedFd own_process;

    void fields(auto& visit) { visit(pid, refusals, own_process); }
};

}  // namespace judge::sandbox
