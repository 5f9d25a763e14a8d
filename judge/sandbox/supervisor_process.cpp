#include "sandbox/supervisor_process.hpp"

#include <spawn.h>
#include <sys/wait.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/resources.hpp"
#include "sandbox/channel.hpp"

namespace judge::sandbox {

Resources sandbox_programs();

namespace {

// A descriptor above the ones that spawn_supervisor() overwrites.
int supervisor_executable() {
    static const int fd = [] {
        const UniqueFd file = make_memory_file(/*executable=*/true);
        write_all(file.get(), find_resource(sandbox_programs(), "judge-supervisor"));
        seal(file.get());
        return checked(::fcntl(file.get(), F_DUPFD_CLOEXEC, kSupervisorSocket + 1), "dup");
    }();
    return fd;
}

pid_t spawn_supervisor(int socket) {
    const std::string path = path_of_fd(supervisor_executable());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, kSupervisorSocket);
    // In a session of its own it has no terminal, and outlives a signal to the judge's process
    // group for long enough to clean up.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    char name[] = "judge-supervisor";
    char* arguments[] = {name, nullptr};
    char* environment[] = {nullptr};
    pid_t pid = -1;
    const int error =
        ::posix_spawn(&pid, path.c_str(), &actions, &attributes, arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(),
                                "start the supervisor (is /proc mounted?)");
    }
    return pid;
}

}  // namespace

SupervisorProcess::SupervisorProcess() {
    SocketPair ends;
    pid_ = spawn_supervisor(ends.theirs.get());
    socket_ = std::move(ends.ours);
}

// Delegating makes the destructor run if the set-up fails.
SupervisorProcess::SupervisorProcess(Setup setup) : SupervisorProcess() {
    send_message(socket_.get(), std::move(setup));
    await_reply();
}

SupervisorProcess::~SupervisorProcess() {
    dismiss();
    TEMP_FAILURE_RETRY(::waitpid(pid_, nullptr, 0));
}

Facts SupervisorProcess::run(Order order, const std::stop_token& stop) {
    send_message(socket_.get(), std::move(order));
    const std::stop_callback cancel(stop, [this] {
        try {
            send_message(socket_.get(), Order{.cancel = true});
        } catch (const std::exception&) {
            // The supervisor has gone, which await_reply() reports.
        }
    });
    return await_reply();
}

Facts SupervisorProcess::await_reply() const {
    wait_until_readable(socket_.get());
    std::optional<Reply> reply = receive_message<Reply>(socket_.get());
    if (!reply) {
        throw JudgeError("sandbox: the supervisor ended unexpectedly");
    }
    if (!reply->failure.empty()) {
        throw JudgeError("sandbox: " + reply->failure);
    }
    return std::move(reply->facts);
}

}  // namespace judge::sandbox
