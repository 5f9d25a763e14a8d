#pragma once

#include <linux/filter.h>

#include "sandbox/request.hpp"

namespace judge::sandbox {

// What a new process does to itself before the program's first step. It may share the supervisor's
// memory meanwhile, so apply() allocates nothing, and answers by writing here.
struct Confinement {
    Limits limits;
    Policy policy;
    std::vector<sock_filter> filter;
    int ruleset;  // Landlock's, or -1
    pid_t supervisor;

    int refusals = -1;
    int own_process = -1;
    const char* failed_step = nullptr;
    int error = 0;

    // Both end the process if a step fails.
    void apply();
    void require(bool succeeded, const char* step);
};

std::vector<sock_filter> instructions_of(const std::string& filter);

}  // namespace judge::sandbox
