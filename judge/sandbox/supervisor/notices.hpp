#pragma once

#include <optional>

#include "sandbox/request.hpp"

namespace judge::sandbox {

// A system call that the filter handed to the supervisor.
struct Notice {
    std::uint64_t id = 0;
    Refusal refusal = Refusal::kNone;
    Bytes allocation = 0;  // if it asked for more than Limits::allocation
    bool kills_itself = false;
    // Of a signal:
    pid_t sender = 0;  // a thread
    pid_t target = 0;  // 0 if it is not for one process
    int signal = 0;
    bool is_for_a_thread = false;
};

// Empty if the caller has been killed meanwhile.
std::optional<Notice> take_notice(int listener, pid_t program);

// Fails the call.
void refuse(int listener, const Notice& notice, int error);

// Delivers a signal that one process of the run has for itself or for another. False, with the
// call unanswered, if it is for anything else.
bool deliver_within_run(int listener, const Notice& notice);

}  // namespace judge::sandbox
