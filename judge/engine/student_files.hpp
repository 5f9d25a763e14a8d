#pragma once

#include <optional>

#include "compile/source.hpp"

namespace judge::engine {

// One file of a submission. It points into the Source.
struct StudentFile {
    std::string_view name;  // as the student named it
    std::string_view path;  // where it is built, with no leading "./"
    std::string_view text;
    bool is_main = false;
};

// The main one first.
std::vector<StudentFile> student_files(const Source& source);

// The file that a compiler, a sanitizer or Python means by a path. Empty for a library's file, even
// if the student has one of the same name.
std::optional<StudentFile> student_file_at(const Source& source, std::string_view path);

// The same for a frame of Java's, which gives a file without its folder.
std::optional<StudentFile> student_file_of_method(const Source& source, std::string_view method,
                                                  std::string_view file_name);

}  // namespace judge::engine
