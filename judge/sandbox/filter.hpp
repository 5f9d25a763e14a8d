#pragma once

#include <string>

#include "sandbox/request.hpp"

namespace judge::sandbox {

// The seccomp program for a run, as the kernel takes it, but for kOwnPidPlaceholder.
std::string build_filter(Policy policy, Bytes allocation_limit);

}  // namespace judge::sandbox
