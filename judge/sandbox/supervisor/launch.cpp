#include "sandbox/supervisor/launch.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "sandbox/supervisor/landlock.hpp"

namespace judge::sandbox {
namespace {

// Until it calls exec, the new process shares the supervisor's memory and descriptors, and the
// supervisor is suspended. So it allocates nothing, and answers by writing here.
struct Child {
    const Request& request;
    std::vector<char*> arguments;
    std::vector<char*> environment;
    std::vector<sock_filter> filter;
    int ruleset;
    pid_t supervisor;

    int refusals = -1;
    int own_process = -1;
    const char* failed_step = nullptr;
    int error = 0;

    void require(bool succeeded, const char* step) {
        if (!succeeded) {
            failed_step = step;
            error = errno;
            ::_exit(127);
        }
    }
};

void restrict_files(Child& child) {
    child.own_process = ::open("/proc/self", O_PATH | O_CLOEXEC);
    child.require(Landlock::allow_reading(child.ruleset, child.own_process), "allow /proc/self");
    child.require(Landlock::enforce(child.ruleset), "enforce the Landlock rules");
}

void restrict_calls(Child& child) {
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

void set_limit(Child& child, decltype(RLIMIT_CPU) resource, rlim_t wanted) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max = std::min(wanted, limit.rlim_max);
    // gVisor has no limit on pending signals, and refuses to set one.
    child.require(::setrlimit(resource, &limit) == 0 || resource == RLIMIT_SIGPENDING,
                  "set a resource limit");
}

void restrict_resources(Child& child) {
    const Limits& limits = child.request.limits;
    // The supervisor watches CPU time itself; this ends a program that outlives it.
    set_limit(child, RLIMIT_CPU, static_cast<rlim_t>(2 * to_seconds(limits.cpu)) + 5);
    set_limit(child, RLIMIT_STACK, limits.stack != 0 ? limits.stack : limits.memory);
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

int become_program(void* shared) {
    Child& child = *static_cast<Child*>(shared);
    child.require(::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && ::getppid() == child.supervisor,
                  "tie the program to its supervisor");
    child.require(::setpgid(0, 0) == 0, "make a process group");
    sigset_t none;
    sigemptyset(&none);
    child.require(::sigprocmask(SIG_SETMASK, &none, nullptr) == 0, "unblock signals");
    if (child.ruleset >= 0) {
        restrict_files(child);
    }
    restrict_resources(child);
    if (!child.filter.empty()) {
        restrict_calls(child);
    }
    // Last, because the steps above open descriptors, which may have high numbers.
    set_limit(child, RLIMIT_NOFILE, child.request.policy == Policy::kTool ? 1024 : 128);

    if (child.request.executable.empty()) {
        ::execve(child.arguments[0], child.arguments.data(), child.environment.data());
    } else {
        ::fexecve(child.request.executable.fd(), child.arguments.data(), child.environment.data());
    }
    child.require(false, "start");
    return 0;
}

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (const std::string& string : strings) {
        pointers.push_back(const_cast<char*>(string.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

void set_standard_streams(const Streams& streams) {
    checked(::dup2(streams.input, STDIN_FILENO), "set stdin");
    checked(::dup2(streams.output, STDOUT_FILENO), "set stdout");
    checked(::dup2(streams.error, STDERR_FILENO), "set stderr");
}

}  // namespace

void park_standard_streams() {
    static const int null =
        checked(::fcntl(checked(::open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null"),
                        F_DUPFD_CLOEXEC, kSupervisorSocket + 1),
                "open /dev/null");
    set_standard_streams({null, null, null});
}

Launched launch(const Order& order, const Streams& streams, const std::string& scratch,
                int ruleset) {
    const Request& request = order.request;
    std::vector<std::string> environment = request.environment;
    environment.insert(environment.end(), {"HOME=" + scratch, "TMPDIR=" + scratch});
    Child child{.request = request,
                .arguments = c_strings(request.command),
                .environment = c_strings(environment),
                .filter = std::vector<sock_filter>(order.filter.size() / sizeof(sock_filter)),
                .ruleset = ruleset,
                .supervisor = ::getpid()};
    std::copy(order.filter.begin(), order.filter.end(),
              reinterpret_cast<char*>(child.filter.data()));
    for (const NamedBlob& link : request.links) {
        checked(::fcntl(link.content.fd(), F_SETFD, 0), "pass on " + link.name);
    }

    alignas(16) static char stack[32 * kKiB];
    set_standard_streams(streams);
    const pid_t pid = ::clone(become_program, std::end(stack),
                              CLONE_VM | CLONE_VFORK | CLONE_FILES | SIGCHLD, &child);
    Launched launched{checked(pid, "start a process"), UniqueFd(child.refusals),
                      UniqueFd(child.own_process)};
    park_standard_streams();

    if (child.failed_step != nullptr) {
        ::waitpid(pid, nullptr, 0);
        throw std::system_error(child.error, std::generic_category(),
                                request.command.front() + ": " + child.failed_step);
    }
    return launched;
}

}  // namespace judge::sandbox
