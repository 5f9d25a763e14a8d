#pragma once

#include <sys/types.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sandbox/request.hpp"
#include "sandbox/supervisor/launch.hpp"

namespace judge::sandbox {

struct Usage {
    Duration cpu{};
    Duration waited{};  // ready to run, but with no core free
    Duration busy{};    // of an interactor: all but the time that it waited for its partner
    Bytes memory = 0;
    size_t tasks = 0;
};

// Reads from /proc what a running program and its descendants have used.
class UsageMeter {
public:
    UsageMeter(const Launched& program, Policy policy, bool is_interactor)
        : program_(program.pid),
          is_forked_(program.is_forked),
          policy_(policy),
          is_interactor_(is_interactor) {}

    Usage sample();
    Bytes resident_stack() const;
    // Of the files in `folder` that they have deleted and still hold. One that is only mapped
    // counts as `largest`.
    Bytes deleted_files(const std::string& folder, Bytes largest) const;

private:
    pid_t program_;
    bool is_forked_;
    Policy policy_;
    bool is_interactor_;
    std::set<pid_t> processes_;  // of the last sample
    std::chrono::steady_clock::time_point sampled_ = std::chrono::steady_clock::now();
    Duration not_listening_{};
    Duration waited_{};
    std::map<std::string, Duration> waited_by_task_;
};

// How long the supervisor itself has run, or waited for a core.
Duration own_busy_time();

// The supervisor adopts orphans, so these lead to every process of a run.
std::vector<pid_t> own_children();
bool is_own_descendant(pid_t process);

bool is_thread_of(pid_t process, pid_t thread);

}  // namespace judge::sandbox
