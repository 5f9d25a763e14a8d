#pragma once

#include "problem/course/course.hpp"

namespace judge::author {

// Empty if tests can be added to it, and removed.
Text why_tests_are_fixed(const Problem& problem);

// A problem whose tests no other thread or judge changes while this lives. It is loaded once the
// lock is held, so it shows all earlier changes.
class LockedProblem {
public:
    // Waits for its turn.
    LockedProblem(const Course& course, std::string_view id);

    const Problem& problem() const { return problem_; }

private:
    UniqueFd lock_;
    Problem problem_;
};

}  // namespace judge::author
