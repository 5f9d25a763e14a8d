// The library that an interpreter loads to become a fork server.

#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "sandbox/supervisor/confinement.hpp"
#include "sandbox/supervisor/fork_protocol.hpp"
#include "sandbox/supervisor/launch.hpp"

namespace judge::sandbox {
namespace {

// True in the new process. The one between them ends at once, so that the supervisor adopts it,
// and can wait for it as for any program. With vfork(), the memory is still copied only once.
[[gnu::noinline]] bool fork_for_supervisor() {
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    const pid_t between = ::vfork();
    if (between == 0) {
        const pid_t parent = ::getpid();
        if (::fork() != 0) {
            ::_exit(0);
        }
        while (::getppid() == parent) {
            ::sched_yield();
        }
        return true;
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    ::waitpid(checked(between, "start a process"), nullptr, 0);
    return false;
}

SharedFd owned(int fd) {
    return fd < 0 ? nullptr : std::make_shared<UniqueFd>(fd);
}

// Returns a file with the arguments. No other descriptor but the standard streams stays open.
int become_run(const UniqueFd& call, pid_t supervisor) {
    ::close(kForkServerSocket);
    checked(::prctl(PR_SET_DUMPABLE, 1), "let the supervisor watch");
    const UniqueFd socket(checked(::dup2(call.get(), kForkReplySocket), "dup"));
    const std::optional<ForkOrder> order = receive_message<ForkOrder>(socket.get());
    if (!order) {
        ::_exit(127);
    }
    const UniqueFd arguments = make_memory_file();
    for (const std::string& argument : order->arguments) {
        write_all(arguments.get(), {argument.c_str(), argument.size() + 1});
    }
    checked(::lseek(arguments.get(), 0, SEEK_SET), "rewind the arguments");
    const int for_caller = checked(::dup(arguments.get()), "dup");
    const std::vector<SharedFd>& streams = order->streams;
    Streams{streams.at(0)->get(), streams.at(1)->get(), streams.at(2)->get()}.make_standard();
    Confinement confinement{order->limits, Policy::kSolution, instructions_of(order->filter),
                            order->ruleset ? order->ruleset->get() : -1, supervisor};
    confinement.apply();
    send_message(socket.get(), ForkReply{::getpid(), owned(confinement.refusals),
                                         owned(confinement.own_process)});
    return for_caller;
}

}  // namespace
}  // namespace judge::sandbox

// Returns only in a copy of the caller that is confined as a solution is. The result is a file that
// holds the run's arguments, each ended by a NUL. The caller must have one thread.
extern "C" [[gnu::visibility("default")]] int judge_serve_forks() try {
    using namespace judge;
    using namespace judge::sandbox;
    const pid_t supervisor = ::getppid();
    ::close(kForkLibrary);
    // A run has the same user, and could otherwise write to this process through /proc.
    checked(::prctl(PR_SET_DUMPABLE, 0), "protect the fork server");
    send_message(kForkServerSocket, ForkReply());
    while (const std::optional<ForkCall> call = receive_message<ForkCall>(kForkServerSocket)) {
        if (fork_for_supervisor()) {
            return become_run(*call->socket, supervisor);
        }
    }
    ::_exit(0);
} catch (const std::exception&) {
    ::_exit(127);
}
