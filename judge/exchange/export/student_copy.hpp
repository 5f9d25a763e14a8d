#pragma once

#include "engine/engine.hpp"
#include "problem/course/course.hpp"

namespace judge::exchange {

struct StudentCopy {
    std::vector<fs::path> files;
    std::vector<Text> notes;
};

// Writes a course with no solution, hidden test or hidden suite into a new or empty folder: all of
// it, or nothing.
StudentCopy write_student_copy(Engine& engine, const Course& course, std::vector<Problem> problems,
                               const fs::path& out);

}  // namespace judge::exchange
