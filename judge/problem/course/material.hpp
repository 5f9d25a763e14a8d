#pragma once

// The files of a course that are its authors', as opposed to its students' or its server's.

#include <string>
#include <vector>

#include "base/files.hpp"

namespace judge::problem {

// In a problem's folder while the site writes its files. Until it is gone, they may be half done.
constexpr std::string_view kPublishingMark = ".publishing";

constexpr std::string_view kEditsFolder = ".edits";
// What the site keeps of a problem: its unpublished changes and its earlier versions.
inline fs::path edits_folder(const fs::path& course_root, const std::string& id) {
    return course_root / kEditsFolder / id;
}
// In that folder: a course of its own, with the problem as it is being edited.
constexpr std::string_view kWorkingCopy = "copy";

// Whether an entry of solutions/<id>/ is the reference, or a folder of known solutions. Students
// hand in beside those.
bool is_authors_solution(const fs::path& name, bool is_folder);

// Paths are relative to the course. A link counts as what it leads to, so that a copy stands alone.
// A folder that cannot be read causes a filesystem_error.
class Material {
public:
    explicit Material(fs::path course_root) : root_(std::move(course_root)) {}

    // A file, or all that is in a folder.
    void add(const fs::path& path, std::vector<fs::path> above = {});
    // What its three folders hold.
    void add_problem(const std::string& id);
    void add_solutions(const fs::path& id);
    void leave_out(const fs::path& path) { left_out_.push_back(path); }

    // In order, with the hidden ones, since a test may have some.
    std::vector<fs::path> names_in(const fs::path& folder) const;
    const std::vector<fs::path>& files() const { return files_; }
    const std::vector<std::string>& left_out() const { return left_out_; }

private:
    fs::path root_;
    std::vector<fs::path> files_;
    std::vector<std::string> left_out_;
};

}  // namespace judge::problem
