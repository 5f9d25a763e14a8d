#include "sandbox/supervisor/fork_server.hpp"

#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>

#include "sandbox/supervisor/fork_protocol.hpp"

namespace judge::sandbox {
namespace {

SharedFd shared_copy(int fd) {
    return fd < 0 ? nullptr
                  : std::make_shared<UniqueFd>(checked(::fcntl(fd, F_DUPFD_CLOEXEC, 0), "dup"));
}

UniqueFd taken(const SharedFd& file) {
    return file ? std::move(*file) : UniqueFd();
}

}  // namespace

void ForkServer::prepare(const Order& order, Scratch& scratch) {
    const Request& request = order.request;
    Start wanted;
    if (!order.fork_library.empty()) {
        wanted = {request.fork_server.command, environment_of(request, scratch.path()),
                  request.limits.stack_size()};
    }
    if (wanted != start_) {
        stop();
        start_ = std::move(wanted);
        if (!start_.command.empty()) {
            start(order, scratch);
        }
    }
}

void ForkServer::start(const Order& order, Scratch& scratch) {
    scratch.fill({.files = order.request.fork_server.files});
    std::vector<std::string> command = start_.command;
    command.insert(command.end(), {"--serve", path_of_fd(kForkLibrary)});
    SocketPair ends;
    pid_ = checked(::fork(), "start a process");
    if (pid_ == 0) {
        rlimit stack{};
        ::getrlimit(RLIMIT_STACK, &stack);
        stack.rlim_cur = std::min<rlim_t>(start_.stack, stack.rlim_max);
        sigset_t none;
        sigemptyset(&none);
        const int library = ::fcntl(order.fork_library.fd(), F_DUPFD_CLOEXEC, kForkLibrary + 1);
        if (::dup2(ends.theirs.get(), kForkServerSocket) >= 0 &&
            ::dup2(library, kForkLibrary) >= 0 && ::setrlimit(RLIMIT_STACK, &stack) == 0 &&
            ::sigprocmask(SIG_SETMASK, &none, nullptr) == 0) {
            ::execve(command[0].c_str(), c_strings(command).data(),
                     c_strings(start_.environment).data());
        }
        ::_exit(127);
    }
    ends.theirs.reset();
    socket_ = std::move(ends.ours);
    if (!receive_message<ForkReply>(socket_.get())) {
        stop();
    }
    scratch.clear();
}

std::optional<Launched> ForkServer::launch(const Order& order, const Streams& streams,
                                           int ruleset) {
    if (!socket_) {
        return std::nullopt;
    }
    const Request& request = order.request;
    SocketPair ends;
    // It waits in the socket for the new process.
    send_message(
        ends.ours.get(),
        ForkOrder{
            {request.command.begin() + std::ssize(start_.command), request.command.end()},
            request.limits,
            order.filter,
            {shared_copy(streams.input), shared_copy(streams.output), shared_copy(streams.error)},
            shared_copy(ruleset)});
    try {
        send_message(socket_.get(), ForkCall{std::make_shared<UniqueFd>(std::move(ends.theirs))});
    } catch (const std::system_error&) {
        // The server has gone, so no reply comes.
    }
    if (const std::optional<ForkReply> reply = receive_message<ForkReply>(ends.ours.get())) {
        return Launched{reply->pid, taken(reply->refusals), taken(reply->own_process), true};
    }
    stop();
    return std::nullopt;
}

void ForkServer::stop() {
    if (socket_) {
        socket_.reset();
        ::kill(pid_, SIGKILL);
        ::waitpid(pid_, nullptr, 0);
    }
}

}  // namespace judge::sandbox
