#include "exchange/scaffold/course_copy.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/zip_writer.hpp"
#include "exchange/new_files.hpp"
#include "problem/course/renaming.hpp"
#include "problem/verdict.hpp"
#include "term/calendar.hpp"

namespace judge::exchange {
namespace {

// Anything else may hold people's work or names, as a roster or a class's download does.
constexpr std::string_view kMaterial[] = {"problems",  "testcases",  "languages.json",
                                          "README.md", ".gitignore", ".gitattributes",
                                          ".github",   "ci"};
constexpr Bytes kLargestCopiedFile = 4 * kGiB;

bool is_program(const fs::path& file) {
    return (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
}

}  // namespace

CourseCopy::CourseCopy(const Course& course, int days_later) try
    : root_(course.root()), material_(root_) {
    if (const std::string text = term::read_course_file(course); !text.empty()) {
        term::calendar_in(text);  // names a fault in it before its dates are read
        course_file_ = term::shifted_course_file(text, days_later);
    }
    for (const std::string& id : course.problem_ids()) {
        if (fs::exists(root_ / "problems" / id / problem::kPublishingMark)) {
            throw UserError(say("copy.cut_short", id));
        }
    }
    for (const fs::path& name : material_.names_in("")) {
        if (name == "solutions") {
            for (const fs::path& id : material_.names_in(name)) {
                material_.add_solutions(id);
            }
        } else if (std::ranges::count(kMaterial, name.native()) != 0) {
            material_.add(name);
        } else if (name != problem::kCourseFile) {
            material_.leave_out(name);
        }
    }
} catch (const JudgeError& error) {
    throw UserError(error.text());
} catch (const fs::filesystem_error& error) {
    throw UserError(say("copy.unreadable", error.path1().string(), error.code().message()));
}

Bytes CourseCopy::size() const {
    Bytes size = course_file_.size();
    for (const fs::path& path : material_.files()) {
        size += fs::file_size(root_ / path);
    }
    return size;
}

std::vector<std::string> CourseCopy::write_to(const fs::path& folder) const {
    for (const std::string_view part : problem::kProblemParts) {
        if (is_within(fs::weakly_canonical(fs::absolute(folder)), root_ / part)) {
            throw UserError(say("copy.inside", folder.string(), part));
        }
    }
    NewFiles made;
    std::vector<std::string> paths;
    if (!course_file_.empty()) {
        made.add(folder / problem::kCourseFile, course_file_);
        paths.emplace_back(problem::kCourseFile);
    }
    for (const fs::path& path : material_.files()) {
        made.add(folder / path, open_file(root_ / path, kLargestCopiedFile));
        if (is_program(root_ / path)) {
            fs::permissions(folder / path, fs::perms::owner_exec, fs::perm_options::add);
        }
        paths.push_back(path);
    }
    made.keep();
    return paths;
}

void CourseCopy::write_zip(const fs::path& zip, const std::string& folder_in_zip) const {
    ZipWriter writer(zip);
    const fs::path folder = folder_in_zip;
    if (!course_file_.empty()) {
        writer.add_text(folder / problem::kCourseFile, course_file_);
    }
    for (const fs::path& path : material_.files()) {
        writer.add_file(
            folder / path, root_ / path,
            is_program(root_ / path) ? ZipWriter::Mode::kExecutable : ZipWriter::Mode::kPlain);
    }
    writer.publish();
}

}  // namespace judge::exchange
