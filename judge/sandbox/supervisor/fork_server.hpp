#pragma once

#include "sandbox/supervisor/launch.hpp"
#include "sandbox/supervisor/scratch.hpp"

namespace judge::sandbox {

// Keeps the interpreter of Request::fork_server started, and has each run forked from it. It only
// saves time: where it fails, the run starts by exec.
class ForkServer {
public:
    ForkServer() = default;
    ForkServer(const ForkServer&) = delete;
    ~ForkServer() { stop(); }

    // Starts, keeps or stops the server, as the order needs. The scratch folder must be empty.
    void prepare(const Order& order, Scratch& scratch);
    // As launch() does. If it gives nothing, no program has run, and the server is gone.
    std::optional<Launched> launch(const Order& order, const Streams& streams, int ruleset);

private:
    // All that a process takes from exec, and a fork of it cannot set anew.
    struct Start {
        std::vector<std::string> command;
        std::vector<std::string> environment;
        Bytes stack = 0;

        bool operator==(const Start&) const = default;
    };

    void start(const Order& order, Scratch& scratch);
    void stop();

    Start start_;  // the last that was tried
    pid_t pid_ = -1;
    UniqueFd socket_;
};

}  // namespace judge::sandbox
