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

// Hidden files too, since a test may have some.
std::vector<fs::path> names_to_copy(const fs::path& folder) {
    std::vector<fs::path> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        if (!is_desktop_clutter(name) && name != ".git" && name != "__pycache__") {
            names.emplace_back(name);
        }
    }
    std::ranges::sort(names);
    return names;
}

bool is_program(const fs::path& file) {
    return (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
}

}  // namespace

CourseCopy::CourseCopy(const Course& course, int days_later) try : root_(course.root()) {
    if (const std::string text = term::read_course_file(course); !text.empty()) {
        term::calendar_in(text);  // names a fault in it before its dates are read
        course_file_ = term::shifted_course_file(text, days_later);
    }
    for (const fs::path& name : names_to_copy(root_)) {
        if (name == "solutions") {
            add_solutions();
        } else if (std::ranges::count(kMaterial, name.native()) != 0) {
            add(name);
        } else if (name != problem::kCourseFile) {
            left_out_.push_back(name);
        }
    }
} catch (const JudgeError& error) {
    throw UserError(error.text());
} catch (const fs::filesystem_error& error) {
    throw UserError(say("copy.unreadable", error.path1().string(), error.code().message()));
}

// Students hand in beside the reference solution.
void CourseCopy::add_solutions() {
    for (const fs::path& id : names_to_copy(root_ / "solutions")) {
        const fs::path folder = "solutions" / id;
        if (!fs::is_directory(root_ / folder)) {
            left_out_.push_back(folder);
            continue;
        }
        for (const fs::path& name : names_to_copy(root_ / folder)) {
            if (to_lower(name.stem().string()) == "reference" ||
                (problem::verdict_of_folder(name.string()) &&
                 fs::is_directory(root_ / folder / name))) {
                add(folder / name);
            } else {
                left_out_.push_back(folder / name);
            }
        }
    }
}

// A link becomes what it leads to, so that the copy stands alone. `above` has the real folders on
// the way here.
void CourseCopy::add(const fs::path& path, std::vector<fs::path> above) {
    std::error_code broken;
    const fs::path real = fs::canonical(root_ / path, broken);
    // A pull request can add a link to any file.
    const bool is_stray = !broken && *path.begin() == "solutions" &&
                          !is_within(real, fs::canonical(root_ / "solutions"));
    const bool leads_back = std::ranges::count(above, real) != 0 || is_within(root_, real);
    // The server's data may lie anywhere.
    const bool is_data = !broken && (real.filename().string().starts_with("judge.db") ||
                                     (fs::is_directory(real) && fs::exists(real / "judge.db")));
    const bool is_wanted = !broken && !is_stray && !is_data;
    if (is_wanted && fs::is_regular_file(real)) {
        files_.push_back(path);
    } else if (is_wanted && !leads_back && fs::is_directory(real)) {
        above.push_back(real);
        for (const fs::path& name : names_to_copy(real)) {
            add(path / name, above);
        }
    } else {
        left_out_.push_back(path);
    }
}

Bytes CourseCopy::size() const {
    Bytes size = course_file_.size();
    for (const fs::path& path : files_) {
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
    for (const fs::path& path : files_) {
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
    for (const fs::path& path : files_) {
        writer.add_file(
            folder / path, root_ / path,
            is_program(root_ / path) ? ZipWriter::Mode::kExecutable : ZipWriter::Mode::kPlain);
    }
    writer.publish();
}

}  // namespace judge::exchange
