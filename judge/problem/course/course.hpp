#pragma once

#include <optional>
#include <string>
#include <vector>

#include "problem/problem.hpp"

namespace judge::problem {

constexpr std::string_view kCourseFile = "course.json";

// A folder with problems/, solutions/ and testcases/.
class Course {
public:
    // Throws a UserError if it has no problems/.
    explicit Course(const fs::path& root);
    // The nearest course at or above the folder.
    static std::optional<Course> around(const fs::path& folder);

    const fs::path& root() const { return root_; }
    // Of the files that people hand in, by course.json. Empty for UTF-8.
    std::string encoding() const;
    std::vector<std::string> problem_ids() const;
    bool has(std::string_view id) const;
    // The package that `id` means: one under problems/, or else the one at that path.
    std::optional<fs::path> package_of(std::string_view id) const;
    // Throws a UserError for an unknown id, with the nearest one; a JudgeError for a broken
    // problem.
    Problem load(std::string_view id) const;

private:
    fs::path root_;
};

}  // namespace judge::problem

namespace judge {
using problem::Course;
}
