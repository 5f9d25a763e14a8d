#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge::tests {

// The user and group that stand in for a student when the suite runs as root. It is not "nobody",
// whom the sandbox itself uses.
constexpr uid_t kOrdinaryUser = 54321;

bool running_as_root();
// Does nothing unless this process is root.
void become_ordinary_user();

struct ProcessOptions {
    std::string input;
    std::vector<std::string> environment;  // NAME=value is added to the suite's own; NAME removes
    std::filesystem::path folder;          // empty for the suite's own
    bool ordinary_user = false;            // matters only if the suite runs as root
};

struct ProcessResult {
    int exit_status = 0;  // as in a shell, 128 + signal if a signal ended it
    int signal = 0;
    std::string out;
    std::string err;
};

// A child process in a process group of its own. The destructor kills it if it still runs.
class Process {
public:
    // A command without a slash is looked up in $PATH.
    explicit Process(const std::vector<std::string>& command, const ProcessOptions& options = {});
    // Runs `body` in a copy of this process, which must have only one thread.
    explicit Process(const std::function<int()>& body, const ProcessOptions& options = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    pid_t pid() const { return pid_; }
    void signal(int number) const;
    // What it has written so far.
    std::string out() const;
    std::string err() const;
    ProcessResult wait();

private:
    UniqueFd out_;
    UniqueFd err_;
    pid_t pid_ = -1;
};

ProcessResult run_process(const std::vector<std::string>& command,
                          const ProcessOptions& options = {});

// Polls until the condition holds. False if it still does not after `patience`.
bool eventually(const std::function<bool()>& condition, Duration patience = 20s);

}  // namespace judge::tests
