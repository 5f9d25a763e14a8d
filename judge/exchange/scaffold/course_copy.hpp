#pragma once

// A course for its next run: the material, with later dates and nothing of any student.

#include "problem/course/course.hpp"
#include "problem/course/material.hpp"

namespace judge::exchange {

class CourseCopy {
public:
    // Throws if course.json is faulty, or would be with the new dates.
    CourseCopy(const Course& course, int days_later);

    // What the course has besides, such as the server's data, by relative paths.
    const std::vector<std::string>& left_out() const { return material_.left_out(); }
    Bytes size() const;

    // Writes all the files or none, replaces none, and returns their paths.
    std::vector<std::string> write_to(const fs::path& folder) const;
    void write_zip(const fs::path& zip, const std::string& folder_in_zip) const;

private:
    fs::path root_;
    std::string course_file_;  // empty if there is none
    problem::Material material_;
};

}  // namespace judge::exchange
