#pragma once

// A course's own problem, file for file.

#include <string>
#include <vector>

#include "problem/course/course.hpp"

namespace judge::exchange {

// Writes all its files or none, and replaces none. It may get another id.
void copy_problem(const Course& from, const std::string& id, const Course& to,
                  const std::string& new_id);

// Laid out as a course, with the code that the problems share. `judge import` reads it.
void write_problem_zip(const Course& course, const std::string& id, const fs::path& zip);

// The files of problems/common/ in `from` that `to` lacks, or has otherwise.
std::vector<std::string> missing_shared_files(const Course& from, const Course& to);

}  // namespace judge::exchange
