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

Text why_tests_are_fixed(const Problem& problem) {
    if (problem.is_read_only) {
        return say("package.read_only", problem.id);
    }
    if (!problem.harness->takes_input) {
        return say("unit.in_driver", problem.id);
    }
    return problem.tests_from.empty() ? Text()
                                      : say("problem.shares_tests", problem.id, problem.tests_from);
}

LockedProblem::LockedProblem(const Course& course, std::string_view id)
    : lock_(lock_folder(course.load(id).folder)), problem_(course.load(id)) {
    if (const Text reason = why_tests_are_fixed(problem_); !reason.empty()) {
        throw UserError(reason);
    }
}

}  // namespace judge::author
