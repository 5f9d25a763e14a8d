#pragma once

#include <string>
#include <vector>

#include "base/blob.hpp"
#include "base/units.hpp"

namespace judge::sandbox {

enum class Isolation { kFull, kReduced, kNone };

enum class Policy {
    kSolution,  // threads, and plain files and folders in the scratch folder
    kLab,       // child processes too, which may signal each other: death tests, subprocesses
    kTool,      // child processes and links too: compilers, checkers, generators
};

struct Limits {
    Duration cpu = 10s;
    Duration wall = 20s;  // not counting time spent waiting for a core
    Bytes memory = 256 * kMiB;
    Bytes output = 64 * kMiB;   // of stdout, and of any one file
    Bytes scratch = 64 * kMiB;  // of all the files that the program writes
    Bytes error_output = 0;     // 0 for no limit; only both ends of stderr are kept anyway
    Bytes stack = 0;            // of the main thread; 0 for as much as `memory`
    Bytes allocation = 0;       // of one request for memory, used or not; 0 for no limit

    Bytes stack_size() const { return stack != 0 ? stack : memory; }
};

constexpr size_t kMaxTasks = 256;  // threads and processes of one run
constexpr size_t kMaxScratchFiles = 1024;
constexpr size_t kMaxFilesPerRun = 240;  // in, and out: a message carries at most 253 descriptors
constexpr size_t kMaxTypedLines = 10'000;

using SharedFd = std::shared_ptr<UniqueFd>;

// The pipes that join a program to its partner in a dialogue, in place of input and output.
struct Line {
    SharedFd from;
    SharedFd to;
    SharedFd clock;  // a file that the two supervisors share
    bool is_interactor = false;

    explicit operator bool() const { return from != nullptr; }
};

// An interpreter that is started once and then forked for each run of a solution, in place of exec.
// Until it forks, no filter holds it, so none of this may come from a submission.
struct ForkServerStart {
    std::vector<std::string> command;  // it serves the commands that start with these words
    std::vector<NamedBlob> files;
};

// The program starts in an empty scratch folder, which is also its $HOME and $TMPDIR.
struct Request {
    std::vector<std::string> command;
    Blob executable;                       // sealed; if empty, command[0] is a path
    std::vector<std::string> environment;  // NAME=value
    std::vector<std::string> readable;     // beyond the system's own files: a toolchain
    std::vector<NamedBlob> files;          // copied into the scratch folder
    std::vector<NamedBlob> links;          // not copied, so they must be read-only for everyone
    Blob input;
    bool is_typed = false;       // it gets each line of the input only once it waits for that
    bool merges_stderr = false;  // into its output
    std::string collect;  // a subfolder that is made before the run, and returned after it; or "."
    std::vector<std::string> wanted;  // files to return, in place of that; their folders are made
    Policy policy = Policy::kSolution;
    Limits limits;
    Line line;  // set by run_dialogue()
    ForkServerStart fork_server;
};

// Why the sandbox ended a run, or which limit it turned out to have passed.
enum class Breach {
    kNone,
    kCpu,
    kWall,
    kMemory,
    kAllocation,
    kOutput,
    kErrorOutput,
    kScratch,
    kTasks,
    kRefusals,  // it kept on trying what is refused
    kStarved,   // the machine's fault: it hardly ever got a core
    kKilled,    // the machine's fault: SIGKILL from outside
};

// What a refused system call was for.
enum class Refusal {
    kNone,
    kLocalSocket,
    kNetwork,
    kProcess,
    kSignal,
    kTrace,
    kSharedMemory,
    kPrivilege,
};

// What happened, with no verdict on it.
struct Facts {
    int exit_status = 0;
    int signal = 0;
    Breach breach = Breach::kNone;
    Refusal refusal = Refusal::kNone;  // the last one
    Duration cpu{};
    Duration wall{};
    std::chrono::steady_clock::time_point ended;
    Bytes memory = 0;      // peak resident
    Bytes stack = 0;       // the stack's part of it, if the run was ended for its memory
    Bytes allocation = 0;  // the request that passed Limits::allocation
    Blob output;
    std::string error_output;
    std::vector<NamedBlob> files;  // from Request::collect, named relative to it; or those wanted
    std::vector<std::string> unwanted;  // the names of a few others that it made
    // Of a typed input: the output's size when it waited for each line, and then for the end.
    std::vector<Bytes> pauses;

    bool exited_with(int status) const {
        return breach == Breach::kNone && signal == 0 && exit_status == status;
    }
};

}  // namespace judge::sandbox
