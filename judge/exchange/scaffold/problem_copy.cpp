#include "exchange/scaffold/problem_copy.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/zip_writer.hpp"
#include "exchange/new_files.hpp"
#include "exchange/scaffold/scaffold.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/material.hpp"
#include "problem/course/renaming.hpp"
#include "problem/unpacked.hpp"

namespace judge::exchange {
namespace {

const fs::path kSharedCode = fs::path("problems") / problem::kSharedFolder;

void copy_files_of(const fs::path& from, const std::string& id, const fs::path& to) {
    problem::Material material(from);
    material.add_problem(id);
    std::vector<fs::path> paths = material.files();
    // First, since it says whether students may see the rest.
    std::stable_partition(paths.begin(), paths.end(), [&](const fs::path& path) {
        return path == fs::path("problems") / id / problem::kManifestFile;
    });
    NewFiles files;
    for (const fs::path& path : paths) {
        files.add(to / path, open_file(from / path, problem::kMaxTestFileSize));
    }
    files.keep();
}

}  // namespace

void copy_problem(const Course& from, const std::string& id, const Course& to,
                  const std::string& new_id) {
    require_free_id(to, new_id);
    if (id == new_id) {
        return copy_files_of(from.root(), id, to.root());
    }
    const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
    copy_files_of(from.root(), id, *scratch);
    problem::rename_problem_files(*scratch, id, new_id, {});
    copy_files_of(*scratch, new_id, to.root());
}

void write_problem_zip(const Course& course, const std::string& id, const fs::path& zip) {
    problem::Material material(course.root());
    material.add_problem(id);
    material.add(kSharedCode);
    ZipWriter writer(zip);
    for (const fs::path& path : material.files()) {
        writer.add_file(path, course.root() / path);
    }
    writer.publish();
}

std::vector<std::string> missing_shared_files(const Course& from, const Course& to) {
    problem::Material shared(from.root());
    shared.add(kSharedCode);
    std::vector<std::string> missing;
    for (const fs::path& path : shared.files()) {
        const auto hash_in = [&](const Course& course) {
            return hash_of(open_file(course.root() / path, problem::kMaxTestFileSize));
        };
        if (!fs::is_regular_file(to.root() / path) || hash_in(from) != hash_in(to)) {
            missing.push_back(path);
        }
    }
    return missing;
}

}  // namespace judge::exchange
