#pragma once

// The hard limits that the judge itself was started with, which the sandbox cannot raise.

#include <vector>

#include "base/text.hpp"
#include "sandbox/request.hpp"

namespace judge::sandbox {

enum class HostLimit { kAddressSpace, kData, kStack, kFileSize, kCpu, kTasks, kOpenFiles };

struct Shortage {
    HostLimit limit;
    Text message;  // names the option of `ulimit`, its value, and what would be enough
};

// Those that could stop a program before it meets these limits of its own.
std::vector<Shortage> shortages_for(const Limits& limits, Policy policy);

// Both throw a JudgeError that names the limit: the first for any shortage, the second only for one
// that may have changed how this run ended.
void require_ample_limits(const Limits& limits, Policy policy);
void require_fair_limits(const Facts& facts, const Limits& limits, Policy policy);

// The lower of the limits on address space and on data; the largest value if there is neither.
Bytes address_space_limit();

}  // namespace judge::sandbox
