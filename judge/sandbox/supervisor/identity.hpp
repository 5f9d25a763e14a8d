#pragma once

#include <sys/types.h>

#include <string>

namespace judge::sandbox {

// The user and group "nobody".
constexpr uid_t kNobody = 65534;

// Whether this process is root and able to become nobody. Root in a container may not be.
bool can_become_nobody();

// Whether a user with no claim on the path could open it.
bool is_reachable_by_anyone(const std::string& path, mode_t access);

void become_nobody();
void drop_capabilities();

}  // namespace judge::sandbox
