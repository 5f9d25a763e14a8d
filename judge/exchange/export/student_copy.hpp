#pragma once

#include "engine/engine.hpp"
#include "problem/course/course.hpp"

namespace judge::exchange {

struct StudentCopy {
    std::vector<std::string> problems;
    std::vector<fs::path> files;
    std::vector<Text> notes;
};

// Writes a course with no solution, hidden test or hidden suite into a new or empty folder: all of
// it, or nothing. Without `ids` it takes all problems that are open to students; one that is named
// and not open is a UserError.
StudentCopy write_student_copy(Engine& engine, const Course& course,
                               const std::vector<std::string>& ids, const fs::path& out);

}  // namespace judge::exchange
