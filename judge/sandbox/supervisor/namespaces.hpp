#pragma once

#include <vector>

#include "sandbox/protocol.hpp"

namespace judge::sandbox {

// Where programs at level `full` find their scratch folder. At /tmp it would cover a toolchain
// there.
constexpr const char* kPrivateScratch = "/scratch";

// Returns in a new process: process 1 of fresh user, PID, mount, network, IPC and UTS namespaces,
// as the user nobody, under a read-only root that holds only `view`. The calling process waits for
// it and exits.
void enter_namespaces(const std::vector<VisiblePath>& view);

}  // namespace judge::sandbox
