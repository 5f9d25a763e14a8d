#pragma once

#include <array>
#include <functional>
#include <optional>

#include "problem/course/mentions.hpp"

namespace judge::problem {

// Each may have a folder for a problem.
constexpr std::array<std::string_view, 3> kProblemParts{"problems", "solutions", "testcases"};

// Gives a problem's folders, and all mentions of them, the id `to`. Meanwhile the problem is in a
// hidden folder, so that nobody finds it half done or under an id that course.json does not know.
// `commit` is called just before it appears. If that or an earlier step throws, all is put back.
// After a crash, the same call finishes the work. A UserError if a test expects the old id as the
// program's name. Without `commit`, it is a copy that follows a rename, and nothing is refused.
Mentions rename_problem_files(const fs::path& root, const std::string& from, const std::string& to,
                              const std::function<void()>& commit);

// That hidden folder, relative to the course.
fs::path folder_in_transit(const std::string& from, const std::string& to);

// The old and the new id of a rename that a crash cut short.
std::optional<std::pair<std::string, std::string>> unfinished_rename(const fs::path& root);

}  // namespace judge::problem
