#pragma once

// What the judge and a supervisor say to each other. Both ends come from one build, so there are
// no versions to agree on.

#include <cstdint>
#include <string>
#include <vector>

#include "sandbox/request.hpp"

namespace judge::sandbox {

// The supervisor's end of the socket.
constexpr int kSupervisorSocket = 3;

// Stands in a filter where the program's own process id belongs; that is known only after fork.
constexpr std::uint32_t kOwnPidPlaceholder = 0x7ac3'51d9;

// A forked run answers on this once it is confined, and closes it. The filter lets it send here
// alone, and the limit on open files keeps the number from being used again.
constexpr int kForkReplySocket = 1000;

struct VisiblePath {
    std::string path;
    std::string link_target;  // if it is a symbolic link

    void fields(auto& visit) { visit(path, link_target); }
};

// The first message. A Reply with no facts answers it.
struct Setup {
    Isolation isolation = Isolation::kFull;
    std::vector<VisiblePath> view;
    std::string temporary_folder;  // for the scratch folder, below level `full`
    int newest_landlock = 0;

    void fields(auto& visit) { visit(isolation, view, temporary_folder, newest_landlock); }
};

// A Reply answers each Order, unless it is a cancellation. That makes the running order end early,
// and is ignored if there is none.
struct Order {
    bool cancel = false;
    Request request;
    std::string filter;  // a seccomp program
    Blob fork_library;   // only if the request's fork server is to be used

    void fields(auto& visit) {
        Request& r = request;
        visit(cancel, filter, r.command, r.executable, r.environment, r.files, r.links, r.input,
              r.is_typed, r.merges_stderr, r.collect, r.wanted, r.policy, r.limits, r.line.from,
              r.line.to, r.line.clock, r.line.is_interactor, fork_library, r.fork_server.command,
              r.fork_server.files);
    }
};

struct Reply {
    std::string failure;  // of the sandbox, never of the program
    Facts facts;

    void fields(auto& visit) {
        Facts& f = facts;
        visit(failure, f.exit_status, f.signal, f.breach, f.refusal, f.cpu, f.wall, f.ended,
              f.memory, f.stack, f.allocation, f.output, f.error_output, f.files, f.unwanted,
              f.pauses);
    }
};

}  // namespace judge::sandbox
