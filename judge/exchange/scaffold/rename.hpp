#pragma once

#include "problem/course/course.hpp"
#include "problem/course/mentions.hpp"

namespace judge::exchange {

// Renames its folders and every mention, and notes that in course.json for the server. A refusal is
// a UserError, and changes nothing.
problem::Mentions rename_problem(const Course& course, const std::string& from,
                                 const std::string& to);

}  // namespace judge::exchange
