#include "sandbox/supervisor/typist.hpp"

#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <climits>
#include <cstdlib>

#include "sandbox/supervisor/tree.hpp"

namespace judge::sandbox {
namespace {

// Nothing tells a writer that the reader waits, so it looks, soon after a line and then less often.
constexpr Duration kShortestLook = 20us;

}  // namespace

Typist::Typist(const Blob& input, int output) : input_(input), output_(output) {
    struct stat status {};
    checked(::fstat(outlet(), &status), "make a pipe");
    pipe_inode_ = status.st_ino;
    // The program can reopen the pipe and fill it.
    checked(::fcntl(pipe_.writer.get(), F_SETFL, O_NONBLOCK), "make a pipe");
    if (::access("/proc/self/syscall", F_OK) != 0) {
        throw std::runtime_error("this kernel does not tell when a program waits for input");
    }
}

Duration Typist::attend(pid_t program, Duration at_most) {
    if (!pipe_.writer) {
        return at_most;
    }
    const auto last = std::exchange(looked_, std::chrono::steady_clock::now());
    interval_ = std::clamp(interval_ + interval_ / 2, kShortestLook, at_most);
    if (is_waiting(program)) {
        type();
        interval_ = kShortestLook;
        const auto now = std::chrono::steady_clock::now();
        delay_ += std::chrono::duration_cast<Duration>(now - last);
        looked_ = now;
    }
    return interval_;
}

bool Typist::is_waiting(pid_t program) {
    int unread = 0;
    if (::ioctl(outlet(), FIONREAD, &unread) != 0 || unread != 0) {
        return false;
    }
    if (!reader_.empty() && waits_for_input(reader_)) {
        return true;
    }
    const std::string tasks = "/proc/" + std::to_string(program) + "/task/";
    for (const std::string& name : names_in(AT_FDCWD, tasks, kMaxTasks)) {
        if (waits_for_input(tasks + name)) {
            reader_ = tasks + name;
            return true;
        }
    }
    return false;
}

bool Typist::waits_for_input(const std::string& task) const {
    const UniqueFd file(::open((task + "/syscall").c_str(), O_RDONLY | O_CLOEXEC));
    char text[256] = {};  // "running", or the call's number and then its arguments
    if (::read(file.get(), text, sizeof text - 1) < 0 && errno == EPERM) {
        throw std::runtime_error("kernel.yama.ptrace_scope hides when a program waits for input");
    }
    char* rest = nullptr;
    const long call = std::strtol(text, &rest, 10);
    if (rest == text) {
        return false;
    }
    const unsigned long first = std::strtoul(rest, &rest, 16);
    const unsigned long second = std::strtoul(rest, nullptr, 16);
    struct stat status {};
    switch (call) {
        case SYS_read:
        case SYS_readv:
            return ::stat((task + "/fd/" + std::to_string(first)).c_str(), &status) == 0 &&
                   S_ISFIFO(status.st_mode) && status.st_ino == pipe_inode_;
#ifdef SYS_poll
        case SYS_select:
#endif
        case SYS_pselect6:
            return first != 0;  // with no descriptors, these only sleep
#ifdef SYS_poll
        case SYS_poll:
#endif
        case SYS_ppoll:
            return second != 0;
        default:
            return false;
    }
}

void Typist::type() {
    if (!is_in_line_ && pauses_.size() <= kMaxTypedLines) {
        pauses_.push_back(size_of_file(output_));
    }
    char buffer[PIPE_BUF];
    std::string_view piece = input_.read_at(typed_, buffer);
    if (piece.empty()) {
        pipe_.writer.reset();
        return;
    }
    piece = piece.substr(0, std::min(piece.find('\n'), piece.size() - 1) + 1);
    if (::write(pipe_.writer.get(), piece.data(), piece.size()) > 0) {
        typed_ += piece.size();
        is_in_line_ = piece.back() != '\n' && typed_ != input_.size();
    }
}

}  // namespace judge::sandbox
