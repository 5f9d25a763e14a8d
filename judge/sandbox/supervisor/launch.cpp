#include "sandbox/supervisor/launch.hpp"

#include <sched.h>
#include <sys/wait.h>

#include <csignal>

#include "sandbox/supervisor/confinement.hpp"

namespace judge::sandbox {
namespace {

// Until it calls exec, the new process shares the supervisor's memory and descriptors, and the
// supervisor is suspended.
struct Child {
    int executable;
    std::vector<char*> arguments;
    std::vector<char*> environment;
    Confinement confinement;
};

int become_program(void* shared) {
    Child& child = *static_cast<Child*>(shared);
    child.confinement.apply();
    if (child.executable < 0) {
        ::execve(child.arguments[0], child.arguments.data(), child.environment.data());
    } else {
        ::fexecve(child.executable, child.arguments.data(), child.environment.data());
    }
    child.confinement.require(false, "start");
    return 0;
}

}  // namespace

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (const std::string& string : strings) {
        pointers.push_back(const_cast<char*>(string.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_of(const Request& request, const std::string& scratch) {
    std::vector<std::string> environment = request.environment;
    environment.insert(environment.end(), {"HOME=" + scratch, "TMPDIR=" + scratch});
    return environment;
}

void park_standard_streams() {
    static const int null =
        checked(::fcntl(checked(::open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null"),
                        F_DUPFD_CLOEXEC, kSupervisorSocket + 1),
                "open /dev/null");
    Streams{null, null, null}.make_standard();
}

Launched launch(const Order& order, const Streams& streams, const std::string& scratch,
                int ruleset) {
    const Request& request = order.request;
    const std::vector<std::string> environment = environment_of(request, scratch);
    Child child{
        request.executable.fd(),
        c_strings(request.command),
        c_strings(environment),
        {request.limits, request.policy, instructions_of(order.filter), ruleset, ::getpid()}};
    for (const NamedBlob& link : request.links) {
        checked(::fcntl(link.content.fd(), F_SETFD, 0), "pass on " + link.name);
    }

    alignas(16) static char stack[32 * kKiB];
    streams.make_standard();
    const pid_t pid = ::clone(become_program, std::end(stack),
                              CLONE_VM | CLONE_VFORK | CLONE_FILES | SIGCHLD, &child);
    const Confinement& outcome = child.confinement;
    Launched launched{checked(pid, "start a process"), UniqueFd(outcome.refusals),
                      UniqueFd(outcome.own_process)};
    park_standard_streams();
    if (outcome.failed_step != nullptr) {
        ::waitpid(pid, nullptr, 0);
        throw std::system_error(outcome.error, std::generic_category(),
                                request.command.front() + ": " + outcome.failed_step);
    }
    return launched;
}

}  // namespace judge::sandbox
