#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

#include "base/units.hpp"

namespace judge {

struct Usage {
    Duration cpu{};
    Duration waited{};  // ready to run, but with no core free
    Bytes memory = 0;
    size_t tasks = 0;
};

// Reads from /proc what a running program and its descendants have used.
class UsageMeter {
public:
    explicit UsageMeter(pid_t program) : program_(program) {}

    Usage sample();
    Bytes resident_stack() const;

private:
    pid_t program_;
    Duration waited_{};
    std::map<std::string, Duration> waited_by_task_;
};

// The supervisor adopts orphans, so these lead to every process of a run.
std::vector<pid_t> own_children();

}  // namespace judge
