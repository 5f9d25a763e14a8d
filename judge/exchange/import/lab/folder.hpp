#pragma once

// What a folder with unit tests holds, as far as names and words tell. That only sorts its files:
// the framework itself lists the tests.

#include <map>

#include "compile/framework.hpp"
#include "syntax/outline.hpp"

namespace judge::exchange {

struct LabFile {
    fs::path origin;
    std::string text;  // of code only
    syntax::Family family = syntax::Family::kOther;
    syntax::Outline outline;
    const compile::Framework* framework = nullptr;  // if it is written for one

    bool is_code() const { return family != syntax::Family::kOther; }
};

// By their paths.
using LabFiles = std::map<std::string, LabFile>;

LabFile read_lab_file(const fs::path& file);
// Without hidden files, what a build has made, and copies of a framework's sources.
LabFiles read_lab_folder(const fs::path& folder);

// The folders at or under `root` that are one lab each.
std::vector<fs::path> find_labs(const fs::path& root);

// Whether a folder of this name holds the solved files, or those that a student starts from.
bool is_solution_folder(const fs::path& name);
bool is_starter_folder(const fs::path& name);
bool is_in_test_folder(const fs::path& path);
bool is_build_file(const fs::path& path);
bool is_framework_copy(const fs::path& path);

// The files that an #include in `user` may mean.
std::vector<std::string> included_by(const std::string& user, const LabFiles& files);
// These, and the code that they use, directly or not.
std::set<std::string> reached_from(const std::set<std::string>& start, const LabFiles& files);

}  // namespace judge::exchange
