#include "author/locked_problem.hpp"

#include <sys/file.h>

#include <thread>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace judge::author {

UniqueFd lock_folder(const fs::path& folder) {
    const std::string step = "lock " + folder.string();
    UniqueFd lock(checked(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), step));
    // A blocking flock() would be deaf to a Ctrl-C that another thread receives.
    while (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        checked(errno == EWOULDBLOCK ? 0 : -1, step);
        throw_if_interrupted();
        std::this_thread::sleep_for(20ms);
    }
    return lock;
}

LockedProblem::LockedProblem(const Course& course, std::string_view id)
    : lock_(lock_folder(course.load(id).folder)), problem_(course.load(id)) {
    if (problem_.is_read_only) {
        throw UserError(say("package.read_only", id));
    }
    if (!problem_.harness->takes_input) {
        throw UserError(say("unit.in_driver", id));
    }
    if (!problem_.tests_from.empty()) {
        throw UserError(say("problem.shares_tests", id, problem_.tests_from));
    }
}

}  // namespace judge::author
