#include <fcntl.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <cstring>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "cli/command.hpp"
#include "cli/dispatch.hpp"
#include "report/terminal/terminal.hpp"

namespace {

void prepare_process() {
    // A closed standard stream would lend its number to the next file opened. Read-only, its
    // stand-in still fails every write.
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; ++fd) {
        if (::fcntl(fd, F_GETFD) < 0) {
            ::open("/dev/null", O_RDONLY);
        }
    }
    // Every test and build in use holds a descriptor.
    if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        ::setrlimit(RLIMIT_NOFILE, &files);
    }
    // A write that fails must return its error. These are handlers, since SIG_IGN would pass on to
    // the programs that are judged.
    std::signal(SIGPIPE, [](int) {});
    std::signal(SIGXFSZ, [](int) {});
    // Children can be waited for only if the caller did not leave this ignored.
    std::signal(SIGCHLD, SIG_DFL);
    judge::catch_interrupts();
}

// A shell stops its loop or script only for a command that a signal really ended.
int end_by_signal(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return 128 + signal;
}

}  // namespace

int main(int argc, char** argv) {
    int status = judge::cli::kExitJudgeError;
    try {
        prepare_process();
        status = judge::cli::dispatch({argv + 1, argv + argc});
    } catch (const judge::Interrupted&) {
        // The stack is unwound, and the signal is raised again below.
    } catch (const judge::report::OutputLost& lost) {
        if (lost.error == EPIPE) {
            return end_by_signal(SIGPIPE);
        }
        std::fprintf(stderr, "judge: cannot write the output: %s\n", std::strerror(lost.error));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "judge: %s\n", error.what());
    }
    const int signal = judge::interrupting_signal();
    return signal != 0 ? end_by_signal(signal) : status;
}
