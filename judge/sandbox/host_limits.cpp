#include "sandbox/host_limits.hpp"

#include <sys/resource.h>
#include <sys/sysinfo.h>

#include <csignal>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "sandbox/supervisor/identity.hpp"

namespace judge::sandbox {
namespace {

// Runtimes reserve far more than they use: every thread's stack is as large as the memory limit.
constexpr Bytes kReservedPerByte = 8;
constexpr rlim_t kToolTasks = 64;
constexpr rlim_t kNeededFiles = 128;
constexpr Bytes kUsualToolFile = 16 * kMiB;
constexpr Bytes kCompilerStack = 64 * kMiB;  // what GCC raises its own to

rlim_t hard_limit(decltype(RLIMIT_AS) resource) {
    rlimit limit{};
    checked(::getrlimit(resource, &limit), "read a resource limit");
    return limit.rlim_max;
}

// The kernel holds all of a user's threads against `ulimit -u`, and root's programs run as nobody.
rlim_t tasks_of_user() {
    const uid_t user = ::geteuid();
    rlim_t count = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
        struct stat tasks {};
        if (is_digit(entry.path().filename().string().front()) &&
            ::stat((entry.path() / "task").c_str(), &tasks) == 0 &&
            (tasks.st_uid == user || (user == 0 && tasks.st_uid == kNobody))) {
            count += std::max<rlim_t>(tasks.st_nlink, 3) - 2;  // a link for each thread
        }
    }
    return count;
}

struct Needs {
    Bytes address_space = 0;
    Bytes stack = 0;
    Bytes file_size = 0;
    Duration cpu{};
    rlim_t tasks = 0;  // beyond those that the user has now
    rlim_t open_files = 0;
};

Needs needs_of(const Limits& limits, Policy policy) {
    const bool is_tool = policy == Policy::kTool;
    const Bytes stack = limits.stack != 0 ? limits.stack : limits.memory;
    return {.address_space = is_tool ? 2 * limits.memory + kGiB : kReservedPerByte * limits.memory,
            .stack = is_tool ? std::min(stack, kCompilerStack) : stack,
            .file_size = limits.output + 1,
            .cpu = limits.cpu,
            .tasks = is_tool ? kToolTasks : kMaxTasks,
            .open_files = kNeededFiles};
}

// A machine with limits stays of use: a failure is held against them only as far as the facts
// allow.
Needs needs_shown_by(const Facts& facts, const Limits& limits, Policy policy) {
    const Needs all = needs_of(limits, policy);
    const bool is_tool = policy == Policy::kTool;
    Needs needs;
    if (facts.breach == Breach::kNone ? !facts.exited_with(0) : facts.breach == Breach::kKilled) {
        needs = all;
        // The kernel enforces its limit by ticks, which on a busy machine run well ahead.
        needs.cpu =
            std::min(all.cpu, facts.cpu + facts.cpu / (facts.breach == Breach::kKilled ? 1 : 8));
        // The start-up code of C and C++ marks a fault that it sees from a stack of its own.
        if (facts.signal != SIGSEGV || facts.error_output.ends_with(" ***\n")) {
            needs.stack = 0;
        }
        // For a tool, failing is how it refuses a source or an answer.
        if (is_tool) {
            needs.address_space = 2 * facts.memory + kGiB;
            needs.file_size = std::min(all.file_size, kUsualToolFile);
        }
    } else if (!is_tool && facts.breach == Breach::kNone) {
        // A program that is refused memory may end quietly, with a wrong answer.
        needs.address_space = limits.memory + limits.memory / 2;
    }
    if (facts.signal == SIGXFSZ || facts.output.size() >= hard_limit(RLIMIT_FSIZE)) {
        needs.file_size = all.file_size;
    }
    return needs;
}

// `enough` is what the message asks for, so that one change settles it.
std::vector<Shortage> shortages_of(const Needs& needs, const Needs& enough) {
    std::vector<Shortage> found;
    const auto add = [&](HostLimit limit, const char* option, const std::string& value,
                         const std::string& wanted) {
        found.push_back({limit, say("run.ulimit", option, value, wanted)});
    };
    const auto check_size = [&](HostLimit limit, const char* option, rlim_t hard,
                                Bytes Needs::*size) {
        if (hard < needs.*size) {
            add(limit, option, format_size(hard), format_size(std::max(needs.*size, enough.*size)));
        }
    };
    check_size(HostLimit::kAddressSpace, "-v", hard_limit(RLIMIT_AS), &Needs::address_space);
    check_size(HostLimit::kData, "-d", hard_limit(RLIMIT_DATA), &Needs::address_space);
    check_size(HostLimit::kStack, "-s", hard_limit(RLIMIT_STACK), &Needs::stack);
    check_size(HostLimit::kFileSize, "-f", hard_limit(RLIMIT_FSIZE), &Needs::file_size);
    if (const auto hard = static_cast<double>(hard_limit(RLIMIT_CPU));
        hard < to_seconds(needs.cpu)) {
        add(HostLimit::kCpu, "-t", format_seconds(from_seconds(hard)), format_seconds(enough.cpu));
    }
    if (const rlim_t hard = hard_limit(RLIMIT_NOFILE); hard < needs.open_files) {
        add(HostLimit::kOpenFiles, "-n", std::to_string(hard), std::to_string(needs.open_files));
    }
    // The machine's count is quick to get, and nearly always settles it.
    struct sysinfo machine {};
    ::sysinfo(&machine);
    if (const rlim_t hard = hard_limit(RLIMIT_NPROC);
        needs.tasks != 0 && hard < machine.procs + needs.tasks) {
        if (const rlim_t wanted = tasks_of_user() + needs.tasks; hard < wanted) {
            add(HostLimit::kTasks, "-u", std::to_string(hard), std::to_string(wanted));
        }
    }
    return found;
}

void throw_for_first(const std::vector<Shortage>& shortages) {
    if (!shortages.empty()) {
        throw JudgeError(shortages.front().message);
    }
}

}  // namespace

std::vector<Shortage> shortages_for(const Limits& limits, Policy policy) {
    const Needs needs = needs_of(limits, policy);
    return shortages_of(needs, needs);
}

void require_ample_limits(const Limits& limits, Policy policy) {
    throw_for_first(shortages_for(limits, policy));
}

void require_fair_limits(const Facts& facts, const Limits& limits, Policy policy) {
    throw_for_first(shortages_of(needs_shown_by(facts, limits, policy), needs_of(limits, policy)));
}

Bytes address_space_limit() {
    return std::min(hard_limit(RLIMIT_AS), hard_limit(RLIMIT_DATA));
}

}  // namespace judge::sandbox
