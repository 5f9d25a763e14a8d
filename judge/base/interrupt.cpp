#include "base/interrupt.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <atomic>
#include <csignal>

#include "base/error.hpp"
#include "base/fd.hpp"

namespace judge {
namespace {

std::atomic<int> caught_signal = 0;

void note_signal(int signal) {
    const int saved = errno;
    caught_signal = signal;
    ::eventfd_write(interrupt_fd(), 1);
    errno = saved;
}

}  // namespace

void catch_interrupts() {
    // Made now, as a signal handler may not; and anew, as a fork shares its parent's.
    const UniqueFd own(checked(::eventfd(0, EFD_CLOEXEC), "make an event"));
    checked(::dup3(own.get(), interrupt_fd(), O_CLOEXEC), "make an event");
    struct sigaction action {};
    action.sa_handler = note_signal;
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {  // nohup's choice stands
        ::sigaction(SIGHUP, &action, nullptr);
    }
}

int interrupting_signal() {
    return caught_signal;
}

void throw_if_interrupted() {
    if (caught_signal != 0) {
        throw Interrupted();
    }
}

int interrupt_fd() {
    static const int fd = checked(::eventfd(0, EFD_CLOEXEC), "make an event");
    return fd;
}

void wait_until_readable(int fd) {
    pollfd watched[] = {{fd, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
    checked(TEMP_FAILURE_RETRY(::poll(watched, 2, -1)), "wait for input");
    throw_if_interrupted();
}

}  // namespace judge
