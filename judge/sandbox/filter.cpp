#include "sandbox/filter.hpp"

#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <csignal>

#include <linux/filter.h>
#include "base/error.hpp"
#include "base/strings.hpp"
#include "sandbox/protocol.hpp"
#include "sandbox/refusals.hpp"

namespace judge::sandbox {
namespace {

// These touch only the caller, or files that the mount namespace or Landlock lets it reach.
constexpr std::string_view kHarmlessCalls = R"(
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile
    close dup dup2 dup3 pipe pipe2 ftruncate fsync fdatasync fadvise64 creat
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask
    unlink unlinkat rename renameat renameat2 mkdir mkdirat rmdir
    brk munmap mremap mprotect msync mincore membarrier get_mempolicy
    futex futex_waitv set_robust_list set_tid_address rseq arch_prctl sched_yield
    sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max
    sched_get_priority_min getcpu getpriority
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack restart_syscall pause alarm getitimer setitimer
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times
    poll ppoll select pselect6 eventfd2
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
    getrlimit getrusage getrandom uname sysinfo
    execve execveat wait4 waitid exit exit_group)";

constexpr std::string_view kToolCalls = R"(
    fork vfork close_range symlink symlinkat link linkat madvise mmap
    epoll_create1 epoll_ctl epoll_wait epoll_pwait)";

// Landlock does not guard these, yet linkers and the copying of a file stop if they fail. So they
// report success and do nothing.
constexpr std::string_view kPretendedCalls = "chmod fchmod fchmodat utimensat";

class FilterBuilder {
public:
    // ENOSYS, because a C library that tries a newer call takes it as the cue to use an older one.
    FilterBuilder() : context_(seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), seccomp_release) {
        require(context_ ? 0 : -ENOMEM);
        require(seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
    }

    void rule(std::uint32_t action, long call, std::initializer_list<scmp_arg_cmp> when = {}) {
        if (call >= 0) {  // negative for calls that this architecture lacks
            require(seccomp_rule_add_array(context_.get(), action, static_cast<int>(call),
                                           static_cast<unsigned>(when.size()), when.begin()));
        }
    }

    void rules(std::uint32_t action, std::string_view names) {
        for (const std::string& name : split_words(names)) {
            rule(action, seccomp_syscall_resolve_name(name.c_str()));
        }
    }

    void allow_values(long call, unsigned argument, std::initializer_list<scmp_datum_t> values) {
        for (const scmp_datum_t value : values) {
            rule(SCMP_ACT_ALLOW, call, {{argument, SCMP_CMP_EQ, value}});
        }
    }

    std::string program() const {
        UniqueFd file = make_memory_file();
        require(seccomp_export_bpf(context_.get(), file.get()));
        const Bytes size = size_of_file(file.get());
        return Blob(std::move(file), size).text();
    }

private:
    static void require(int result) {
        if (result < 0) {
            throw std::system_error(-result, std::generic_category(), "build the seccomp filter");
        }
    }

    std::unique_ptr<void, decltype(&seccomp_release)> context_;
};

scmp_arg_cmp bits(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

// Before Landlock 3, O_TRUNC empties a file that is opened without the right to write.
void allow_opening(FilterBuilder& filter, long call, unsigned flags) {
    // An unnamed file would take up disk where the supervisor cannot count it.
    constexpr scmp_datum_t kUnnamed = O_TMPFILE & ~O_DIRECTORY;
    filter.rule(SCMP_ACT_ALLOW, call, {bits(flags, kUnnamed | O_TRUNC, 0)});
    for (const scmp_datum_t mode : {O_WRONLY, O_RDWR}) {
        filter.rule(SCMP_ACT_ALLOW, call, {bits(flags, kUnnamed | O_ACCMODE, mode)});
    }
}

// A program's SIGKILL to itself goes by way of the supervisor, so that any other SIGKILL is known
// to come from outside.
void allow_own_signals(FilterBuilder& filter, long call, unsigned signal) {
    const scmp_arg_cmp to_self{0, SCMP_CMP_EQ, kOwnPidPlaceholder};
    filter.rule(SCMP_ACT_ALLOW, call, {to_self, {signal, SCMP_CMP_LT, SIGKILL}});
    // Not "greater than SIGKILL": the kernel drops the upper 32 bits, which the filter compares.
    // Each pair is the first of some signals and their count, a power of two.
    using Range = std::pair<scmp_datum_t, scmp_datum_t>;
    for (const auto& [first, count] : {Range{10, 2}, {12, 4}, {16, 16}, {32, 32}, {64, 1}}) {
        filter.rule(SCMP_ACT_ALLOW, call, {to_self, bits(signal, ~(count - 1), first)});
    }
    filter.rule(SCMP_ACT_NOTIFY, call, {to_self, {signal, SCMP_CMP_EQ, SIGKILL}});
    filter.rule(SCMP_ACT_NOTIFY, call, {{0, SCMP_CMP_NE, kOwnPidPlaceholder}});
}

// Not RLIMIT_CPU, with which a program could have the kernel send it SIGKILL.
void allow_own_limits(FilterBuilder& filter) {
    const scmp_arg_cmp own{0, SCMP_CMP_EQ, 0};
    const scmp_arg_cmp sets{2, SCMP_CMP_NE, 0};
    filter.rule(SCMP_ACT_ALLOW, SYS_prlimit64, {own, {2, SCMP_CMP_EQ, 0}});
    for (const scmp_datum_t resource : {RLIMIT_STACK, RLIMIT_NOFILE, RLIMIT_AS, RLIMIT_DATA}) {
        filter.rule(SCMP_ACT_ALLOW, SYS_prlimit64, {own, {1, SCMP_CMP_EQ, resource}, sets});
    }
    // Sanitizers insist on setting this to 0, which would let a crash reporter have the dump.
    filter.rule(SCMP_ACT_ERRNO(0), SYS_prlimit64, {own, {1, SCMP_CMP_EQ, RLIMIT_CORE}, sets});
}

// Shared anonymous memory can be held without being resident, and so escape the limit.
void allow_private_memory(FilterBuilder& filter, Bytes allocation_limit) {
    constexpr scmp_datum_t kKind = MAP_SHARED | MAP_ANONYMOUS;
    filter.rule(SCMP_ACT_NOTIFY, SYS_mmap, {bits(3, kKind, kKind)});
    filter.rule(SCMP_ACT_ALLOW, SYS_mmap, {bits(3, MAP_ANONYMOUS, 0)});
    if (allocation_limit == 0) {
        filter.rule(SCMP_ACT_ALLOW, SYS_mmap, {bits(3, kKind, MAP_ANONYMOUS)});
    } else {
        // A mere reservation, as for a stack, may be of any size.
        constexpr scmp_datum_t kMask = kKind | MAP_NORESERVE;
        const scmp_arg_cmp allocates = bits(3, kMask, MAP_ANONYMOUS);
        filter.rule(SCMP_ACT_ALLOW, SYS_mmap, {bits(3, kMask, MAP_ANONYMOUS | MAP_NORESERVE)});
        filter.rule(SCMP_ACT_ALLOW, SYS_mmap, {allocates, {1, SCMP_CMP_LE, allocation_limit}});
        filter.rule(SCMP_ACT_NOTIFY, SYS_mmap, {allocates, {1, SCMP_CMP_GT, allocation_limit}});
    }
    // The higher values page out or poison memory that others may share.
    filter.rule(SCMP_ACT_ALLOW, SYS_madvise, {{2, SCMP_CMP_LE, MADV_DODUMP}});
}

// When a filter is installed, the kernel walks it for every call's number, to learn which calls
// need no filtering. That takes a quarter of a tiny test. The walk gives up at the load of an
// argument, so these steps, which decide nothing, keep it to the calls up to read and write.
// The rest is a plain list, which is quicker to install than a tree; a call pays some 45 ns for
// both.
std::string shortcut_for_installing() {
    const sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, std::max(SYS_read, SYS_write), 0, 1),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args))};
    return {reinterpret_cast<const char*>(steps), sizeof steps};
}

}  // namespace

std::string build_filter(Policy policy, Bytes allocation_limit) {
    // The library refuses to notify where the kernel cannot. The supervisor makes up for that.
    constexpr unsigned kApiWithNotices = 5;
    if (seccomp_api_get() < kApiWithNotices) {
        seccomp_api_set(kApiWithNotices);
    }
    FilterBuilder filter;
    filter.rules(SCMP_ACT_ALLOW, kHarmlessCalls);
    filter.rules(SCMP_ACT_ERRNO(0), kPretendedCalls);
    filter.rules(SCMP_ACT_ERRNO(ENOTSUP), "listxattr");  // the one error that shutil.copy2 expects
    for (const RefusedCall& call : kRefusedCalls) {
        if (call.always) {
            filter.rule(SCMP_ACT_NOTIFY, call.number);
        }
    }
    allow_opening(filter, SCMP_SYS(open), 1);
    allow_opening(filter, SCMP_SYS(openat), 2);
    allow_own_signals(filter, SYS_kill, 1);
    allow_own_signals(filter, SYS_tgkill, 2);
    allow_own_limits(filter);
    filter.allow_values(SYS_prctl, 0, {PR_SET_NAME, PR_GET_NAME});
    filter.allow_values(SYS_ioctl, 1, {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX});
    // Java's file classes need a pair. With no connect() or sendmsg(), it is only a two-way pipe.
    filter.rule(SCMP_ACT_ALLOW, SYS_socketpair,
                {{0, SCMP_CMP_EQ, AF_UNIX}, bits(1, 0xf, SOCK_STREAM)});
    // F_SETOWN, which is not here, would send signals to any process.
    filter.allow_values(SYS_fcntl, 1,
                        {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL});

    constexpr scmp_datum_t kEscapes = CLONE_NEWUSER | CLONE_PARENT;
    if (policy == Policy::kTool) {
        filter.rules(SCMP_ACT_ALLOW, kToolCalls);
        filter.rule(SCMP_ACT_ALLOW, SYS_clone, {bits(0, kEscapes, 0)});
    } else {
        // A thread with descriptors of its own could multiply the limit on open files.
        constexpr scmp_datum_t kThread = CLONE_THREAD | CLONE_FILES;
        filter.rule(SCMP_ACT_ALLOW, SYS_clone, {bits(0, kEscapes | kThread, kThread)});
        if (policy == Policy::kLab) {
            filter.rules(SCMP_ACT_ALLOW, "fork vfork close_range");
            // A child that ended with SIGKILL to its parent would pass for the machine's fault.
            filter.rule(SCMP_ACT_ALLOW, SYS_clone,
                        {bits(0, kEscapes | CLONE_THREAD | CSIGNAL, SIGCHLD)});
        } else {
            filter.rules(SCMP_ACT_NOTIFY, "fork vfork");
            filter.rule(SCMP_ACT_NOTIFY, SYS_clone, {bits(0, CLONE_THREAD, 0)});
            filter.allow_values(SYS_sendmsg, 0, {kForkReplySocket});
        }
        allow_private_memory(filter, allocation_limit);
    }
    return shortcut_for_installing() + filter.program();
}

}  // namespace judge::sandbox
