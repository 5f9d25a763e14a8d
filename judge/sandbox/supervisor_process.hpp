#pragma once

#include <stop_token>

#include "sandbox/protocol.hpp"

namespace judge::sandbox {

// The judge's handle on one supervisor, which runs one program at a time. The supervisor ends its
// program, cleans up and exits as soon as the handle is gone, even if the judge was killed.
class SupervisorProcess {
public:
    // Throws a JudgeError with the step that failed, if this isolation level cannot be set up.
    explicit SupervisorProcess(Setup setup);
    SupervisorProcess(const SupervisorProcess&) = delete;
    SupervisorProcess& operator=(const SupervisorProcess&) = delete;
    ~SupervisorProcess();

    // If `stop` is requested, this returns early and the facts mean nothing.
    Facts run(Order order, const std::stop_token& stop);

    // Lets the supervisor start to exit, without waiting for it.
    void dismiss() { socket_.reset(); }

private:
    SupervisorProcess();
    Facts await_reply() const;

    UniqueFd socket_;
    pid_t pid_ = -1;
};

}  // namespace judge::sandbox
