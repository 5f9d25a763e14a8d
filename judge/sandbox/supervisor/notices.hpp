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
};

// Empty if the caller has been killed meanwhile.
std::optional<Notice> take_notice(int listener, pid_t program);

// Fails the call with EPERM.
void refuse(int listener, const Notice& notice);

}  // namespace judge::sandbox
