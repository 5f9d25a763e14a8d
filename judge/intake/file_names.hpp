#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"

// What a path alone says of a file.

namespace judge::intake {

// The path up to its first name that a system or an IDE made, if it has one.
std::optional<std::string> clutter_in(const fs::path& path);

// A program may read these in place of stdin if it finds them, so it must not find them.
bool is_test_data(const fs::path& path);

// "old/a.c", "backup.zip/a.c" or "a - Copy.c".
bool is_old_copy(const fs::path& path);

bool is_header(const fs::path& path);

// It lists the sources that an IDE or a build tool compiles.
bool is_project_file(const fs::path& path);

// A test framework's header or module, or a file that sets up pytest or Python.
bool is_frameworks_file(const fs::path& path);

// Whether it lies where a build keeps the judge's files, or its results.
bool is_in_judges_folder(const fs::path& path);

// Of several paths, `path` means the one for which this is greatest. It starts with the number of
// names at their ends that agree, in any letter case.
std::pair<int, int> likeness(const fs::path& path, const fs::path& meant);

// Up and down the folders.
size_t steps_between(const fs::path& one, const fs::path& other);

// No-break spaces, which come with text from a web page, become ordinary ones.
std::string with_plain_spaces(std::string_view text);

// For comparing names: in lower case, without blanks and ASCII punctuation.
std::string folded_name(std::string_view name);

// Whether it is "main", "Main" or "__main__", with any ending.
bool is_called_main(const fs::path& file);

// "a.c, b.c", and no more than a few.
std::string list_of_names(const std::vector<std::string>& names);

}  // namespace judge::intake
