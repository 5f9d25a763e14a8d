#include "sandbox/supervisor/confinement.hpp"

#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>

#include <csignal>

#include "sandbox/supervisor/landlock.hpp"

namespace judge::sandbox {
namespace {

void restrict_files(Confinement& child) {
    child.own_process = ::open("/proc/self", O_PATH | O_CLOEXEC);
    child.require(Landlock::allow_reading(child.ruleset, child.own_process), "allow /proc/self");
    child.require(Landlock::enforce(child.ruleset), "enforce the Landlock rules");
}

void restrict_calls(Confinement& child) {
    const auto pid = static_cast<std::uint32_t>(::getpid());
    for (sock_filter& instruction : child.filter) {
        if (instruction.k == kOwnPidPlaceholder) {
            instruction.k = pid;
        }
    }
    const sock_fprog program{static_cast<unsigned short>(child.filter.size()), child.filter.data()};
    const auto install = [&](unsigned long flags) {
        return static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program));
    };
    // Without SPEC_ALLOW, kernels before 5.16 slow a filtered program down against Spectre.
    constexpr unsigned long kFlags =
        SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // From Linux 5.19: the SIGCHLD of a child that it kills does not interrupt a parent's kill().
    constexpr unsigned long kWaitKillable = 1U << 5;
    child.refusals = install(kFlags | kWaitKillable);
    if (child.refusals < 0) {
        child.refusals = install(kFlags);
    }
    if (child.refusals >= 0) {
        return;
    }
    // A process can have only one listener, and WSL2 may have taken it. gVisor knows neither flag,
    // and kills a thread where it should notify. So refused calls fail at once, unnoted.
    for (sock_filter& instruction : child.filter) {
        if (instruction.code == (BPF_RET | BPF_K) && instruction.k == SECCOMP_RET_USER_NOTIF) {
            instruction.k = SECCOMP_RET_ERRNO | EPERM;
        }
    }
    child.require(install(SECCOMP_FILTER_FLAG_SPEC_ALLOW) == 0 || install(0) == 0,
                  "install the seccomp filter");
}

void set_limit(Confinement& child, decltype(RLIMIT_CPU) resource, rlim_t wanted) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max = std::min(wanted, limit.rlim_max);
    // gVisor has no limit on pending signals, and refuses to set one.
    child.require(::setrlimit(resource, &limit) == 0 || resource == RLIMIT_SIGPENDING,
                  "set a resource limit");
}

void restrict_resources(Confinement& child) {
    const Limits& limits = child.limits;
    // The supervisor watches CPU time itself; this ends a program that outlives it.
    set_limit(child, RLIMIT_CPU, static_cast<rlim_t>(2 * to_seconds(limits.cpu)) + 5);
    set_limit(child, RLIMIT_STACK, limits.stack_size());
    set_limit(child, RLIMIT_FSIZE, limits.output + 1);
    set_limit(child, RLIMIT_SIGPENDING, 1024);
    // Holds a fork bomb that outruns the supervisor. The kernel counts all of the user's tasks, so
    // the limit starts from what the machine has now.
    struct sysinfo machine {};
    ::sysinfo(&machine);
    set_limit(child, RLIMIT_NPROC, machine.procs + 16 * kMaxTasks);
    // Unlike 0, 1 also keeps the kernel from piping a core dump to a crash reporter.
    set_limit(child, RLIMIT_CORE, 1);
}

}  // namespace

void Confinement::apply() {
    require(::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && ::getppid() == supervisor,
            "tie the program to its supervisor");
    require(::setpgid(0, 0) == 0, "make a process group");
    sigset_t none;
    sigemptyset(&none);
    require(::sigprocmask(SIG_SETMASK, &none, nullptr) == 0, "unblock signals");
    if (ruleset >= 0) {
        restrict_files(*this);
    }
    restrict_resources(*this);
    if (!filter.empty()) {
        restrict_calls(*this);
    }
    // Last, because the steps above open descriptors, which may have high numbers.
    set_limit(*this, RLIMIT_NOFILE, policy == Policy::kTool ? 1024 : 128);
}

void Confinement::require(bool succeeded, const char* step) {
    if (!succeeded) {
        failed_step = step;
        error = errno;
        ::_exit(127);
    }
}

std::vector<sock_filter> instructions_of(const std::string& filter) {
    std::vector<sock_filter> instructions(filter.size() / sizeof(sock_filter));
    std::copy(filter.begin(), filter.end(), reinterpret_cast<char*>(instructions.data()));
    return instructions;
}

}  // namespace judge::sandbox
