#include "author/locked_problem.hpp"

#include "base/error.hpp"
#include "base/folder_lock.hpp"

namespace judge::author {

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
