#include "tests/support/process.hpp"

#include <grp.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "base/blob.hpp"

namespace judge::tests {
namespace {

constexpr int kCannotStart = 127;

UniqueFd make_log() {
    UniqueFd file = make_memory_file();
    checked(::fcntl(file.get(), F_SETFL, O_APPEND), "make a log");
    return file;
}

std::string text_of_log(const UniqueFd& log) {
    return Blob(UniqueFd(::dup(log.get())), size_of_file(log.get())).text();
}

void prepare_child(const ProcessOptions& options, int out, int err) {
    checked(::setpgid(0, 0), "make a process group");
    const Blob input = Blob::of(options.input);
    checked(::lseek(input.fd(), 0, SEEK_SET), "rewind stdin");
    checked(::dup2(input.fd(), STDIN_FILENO), "set stdin");
    checked(::dup2(out, STDOUT_FILENO), "set stdout");
    checked(::dup2(err, STDERR_FILENO), "set stderr");
    for (const std::string& variable : options.environment) {
        const size_t equals = variable.find('=');
        if (equals == std::string::npos) {
            ::unsetenv(variable.c_str());
        } else {
            ::setenv(variable.substr(0, equals).c_str(), variable.c_str() + equals + 1, 1);
        }
    }
    if (!options.folder.empty()) {
        std::filesystem::current_path(options.folder);
    }
    if (options.ordinary_user) {
        become_ordinary_user();
    }
}

// The ordinary user may be unable to reach the build folder, so the program is opened before.
std::function<int()> starter_of(const std::vector<std::string>& command, bool ordinary_user) {
    const auto program =
        std::make_shared<UniqueFd>(ordinary_user && command.at(0).starts_with('/')
                                       ? ::open(command[0].c_str(), O_PATH | O_CLOEXEC)
                                       : -1);
    return [&command, program] {
        std::vector<char*> arguments(command.size() + 1);
        for (size_t i = 0; i < command.size(); ++i) {
            arguments[i] = const_cast<char*>(command[i].c_str());
        }
        ::execvp(arguments[0], arguments.data());
        if (errno == EACCES && *program) {
            ::fexecve(program->get(), arguments.data(), environ);
        }
        return checked(-1, "start " + command[0]);
    };
}

}  // namespace

bool running_as_root() {
    return ::geteuid() == 0;
}

void become_ordinary_user() {
    if (running_as_root()) {
        checked(::setgroups(0, nullptr), "leave root's groups");
        checked(::setgid(kOrdinaryUser), "become an ordinary group");
        checked(::setuid(kOrdinaryUser), "become an ordinary user");
        // A change of user clears this, and leaves /proc/self to root.
        checked(::prctl(PR_SET_DUMPABLE, 1), "become dumpable");
    }
}

Process::Process(const std::vector<std::string>& command, const ProcessOptions& options)
    : Process(starter_of(command, options.ordinary_user), options) {}

Process::Process(const std::function<int()>& body, const ProcessOptions& options)
    : out_(make_log()), err_(make_log()) {
    std::fflush(nullptr);
    pid_ = checked(::fork(), "fork");
    if (pid_ != 0) {
        return;
    }
    int status = kCannotStart;
    try {
        prepare_child(options, out_.get(), err_.get());
        status = body();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
    } catch (...) {
        std::fputs("an exception of unknown type\n", stderr);
    }
    std::fflush(nullptr);
    ::_exit(status);
}

Process::~Process() {
    if (pid_ > 0) {
        ::kill(pid_, SIGKILL);
        TEMP_FAILURE_RETRY(::waitpid(pid_, nullptr, 0));
    }
}

void Process::signal(int number) const {
    checked(pid_ > 0 ? ::kill(pid_, number) : -1, "signal a process");
}

std::string Process::out() const {
    return text_of_log(out_);
}

std::string Process::err() const {
    return text_of_log(err_);
}

ProcessResult Process::wait() {
    int status = 0;
    checked(pid_ > 0 ? TEMP_FAILURE_RETRY(::waitpid(pid_, &status, 0)) : -1, "wait for a process");
    pid_ = -1;
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return {signal != 0 ? 128 + signal : WEXITSTATUS(status), signal, out(), err()};
}

ProcessResult run_process(const std::vector<std::string>& command, const ProcessOptions& options) {
    return Process(command, options).wait();
}

bool eventually(const std::function<bool()>& condition, Duration patience) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(5ms);
    }
    return true;
}

}  // namespace judge::tests
