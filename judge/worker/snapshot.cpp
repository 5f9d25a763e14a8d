#include "worker/snapshot.hpp"

#include <sys/stat.h>

#include <thread>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/strings.hpp"
#include "engine/changed_tests.hpp"
#include "engine/judge.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/material.hpp"
#include "problem/course/renaming.hpp"
#include "problem/course/run_files.hpp"
#include "problem/course/shared_tests.hpp"
#include "problem/driven.hpp"

namespace judge::worker {
namespace {

constexpr int kMostTries = 5;
constexpr Duration kPauseBetweenTries = 200ms;

struct ProblemFile {
    enum class Kind { kFile, kFolder, kUnusable };

    fs::path path;  // relative to the course
    Kind kind = Kind::kUnusable;
    std::string stamp;
};

std::string owner_of_tests(const fs::path& folder) try {
    const std::string owner = problem::read_problem_folder(folder).tests_from;
    return contains(owner, "/") || owner.starts_with('.') ? "" : owner;
} catch (const Error&) {
    return "";  // loading it says why
}

// In these folders a name such as ".profile" or "notes.bak" is a test's file like any other.
bool is_among_run_files(const fs::path& path) {
    const std::vector<fs::path> parts(path.begin(), path.end());
    const auto holds_them = [](const fs::path& part) {
        const std::string ending = to_lower(part.extension().string());
        return ending == problem::kFilesEnding || ending == problem::kExpectedEnding;
    };
    return parts.size() > 2 &&
           (parts[0] == "testcases" ? std::any_of(parts.begin() + 2, parts.end(), holds_them)
                                    : parts[0] == "problems" && parts[2] == problem::kFilesFolder);
}

class FileFinder {
public:
    FileFinder(const Course& course, const std::string& id)
        : FileFinder(course, id, problem::SharedTests(course)) {}
    FileFinder(const Course& course, const std::string& id, const problem::SharedTests& shared)
        : root_(course.root()) {
        if (const std::optional<fs::path> package = course.package_of(id)) {
            add(package->lexically_relative(root_), fs::canonical(*package));
            return;
        }
        const fs::path problems = "problems";
        for (const fs::path& path :
             {problems / id, problems / problem::kSharedFolder, "testcases" / fs::path(id)}) {
            add(path, "/");
        }
        const std::string owner = owner_of_tests(root_ / problems / id);
        if (!owner.empty()) {
            add(problems / owner, "/");
            add("testcases" / fs::path(owner), "/");
        }
        // They may hide a group.
        for (const std::string& other : shared.others_of(id)) {
            if (other != owner) {
                add(problems / other / problem::kManifestFile, "/");
            }
        }
        // The other solutions decide nothing, and students may add to them.
        // But in each language, one shows what a driver expects.
        const bool is_driven = fs::exists(root_ / problems / id / problem::kDriverFolder);
        const fs::path solutions = "solutions" / fs::path(id);
        for (const fs::directory_entry& entry : list_folder(root_ / solutions)) {
            if (to_lower(entry.path().stem().string()) == "reference" ||
                (is_driven && entry.path().filename() == "accepted")) {
                add(solutions / entry.path().filename(), fs::canonical(root_ / "solutions"));
            }
        }
    }

    std::vector<ProblemFile> files;

    Digest stamp() const {
        Hasher hasher;
        for (const ProblemFile& file : files) {
            hasher.add(file.path.native()).add(file.stamp);
        }
        return hasher.finish();
    }

private:
    std::vector<fs::path> names_in(const fs::path& folder) const {
        std::vector<fs::path> names;
        if (!is_among_run_files(folder)) {
            for (const fs::directory_entry& entry : list_folder(root_ / folder)) {
                names.push_back(entry.path().filename());
            }
            names.emplace_back(".timelimit");  // the one hidden file that means something here
            return names;
        }
        for (const fs::directory_entry& entry : fs::directory_iterator(root_ / folder)) {
            if (!is_desktop_clutter(entry.path().filename())) {
                names.push_back(entry.path().filename());
            }
        }
        std::ranges::sort(names);
        return names;
    }

    // Links are followed, as far as the loader would follow them.
    void add(const fs::path& path, const fs::path& boundary) {
        const fs::path whole = root_ / path;
        std::error_code missing;
        const fs::file_status own = fs::symlink_status(whole, missing);
        struct stat status {};
        if (!fs::exists(own) || (path.filename() == ".git" && !is_among_run_files(path))) {
            return;
        }
        if (::stat(whole.c_str(), &status) != 0 ||
            (fs::is_symlink(own) &&
             (!is_within(fs::canonical(whole), boundary) ||
              is_within(fs::canonical(whole.parent_path()), fs::canonical(whole))))) {
            files.push_back({path});
        } else if (S_ISDIR(status.st_mode)) {
            files.push_back({path, ProblemFile::Kind::kFolder});
            for (const fs::path& name : names_in(path)) {
                add(path / name, boundary);
            }
        } else {
            files.push_back(
                {path,
                 S_ISREG(status.st_mode) ? ProblemFile::Kind::kFile : ProblemFile::Kind::kUnusable,
                 key_of(status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                        status.st_ctim.tv_sec, status.st_ctim.tv_nsec)});
        }
    }

    const fs::path& root_;
};

void copy_files(const std::vector<ProblemFile>& files, const fs::path& from, const fs::path& to) {
    for (const ProblemFile& file : files) {
        throw_if_interrupted();
        const fs::path target = to / file.path;
        fs::create_directories(file.kind == ProblemFile::Kind::kFolder ? target
                                                                       : target.parent_path());
        if (file.kind == ProblemFile::Kind::kFile) {
            fs::copy_file(from / file.path, target, fs::copy_options::skip_existing);
        } else if (file.kind == ProblemFile::Kind::kUnusable) {
            fs::create_symlink(".unusable", target);  // left out, a broken test would go unnoticed
        }
    }
}

void check_tests(Engine& engine, const Course& course, const std::string& id,
                 const fs::path& last) {
    std::optional<Revision> before;
    try {
        before.emplace(engine, Course(last).load(id));
    } catch (const Error&) {
        return;  // it cannot serve either
    }
    Revision next(engine, course.load(id));
    if (const Text fault = engine::fault_since(*before, next); !fault.empty()) {
        throw JudgeError(fault);
    }
}

}  // namespace

Digest stamp_of_problem(const Course& course, const std::string& id,
                        const problem::SharedTests& shared) {
    return FileFinder(course, id, shared).stamp();
}

Digest stamp_of_problem(const Course& course, const std::string& id) {
    return FileFinder(course, id).stamp();
}

void check_files(const Course& course, const std::string& id, const fs::path& last) {
    if (fs::exists(course.root() / "problems" / id / problem::kPublishingMark)) {
        throw JudgeError(say("edit.half_published", id));
    }
    const Problem problem = course.load(id);
    // A lab's tests are not listed yet.
    const Text lack = problem.harness->takes_input ? engine::lack_of_tests(problem) : Text();
    // A new problem may get its first tests on the site.
    if (!lack.empty() && !last.empty() && engine::lack_of_tests(Course(last).load(id)).empty()) {
        throw JudgeError(lack);
    }
}

fs::path take_snapshot(Engine& engine, const Course& course, const std::string& id,
                       const fs::path& folder, const fs::path& last) {
    const fs::path staging = folder / ".new";
    for (int tries = 0; tries < kMostTries; ++tries) {
        const FileFinder before(course, id);
        fs::path snapshot = folder / before.stamp();
        if (fs::exists(snapshot)) {
            return snapshot;
        }
        // Before the copy, so that a fault is named by the instructor's own paths.
        check_files(course, id, last);
        if (!last.empty()) {
            check_tests(engine, course, id, last);
        }
        fs::remove_all(staging);
        std::exception_ptr failure;
        try {
            copy_files(before.files, course.root(), staging);
        } catch (const fs::filesystem_error&) {
            failure = std::current_exception();
        }
        const bool is_steady = stamp_of_problem(course, id) == before.stamp();
        if (is_steady && !failure) {
            fs::rename(staging, snapshot);
            return snapshot;
        }
        fs::remove_all(staging);
        if (is_steady) {
            std::rethrow_exception(failure);
        }
        std::this_thread::sleep_for(kPauseBetweenTries);
    }
    throw JudgeError(say("serve.keeps_changing", id));
}

fs::path newest_snapshot(const fs::path& folder) {
    const std::vector<fs::directory_entry> all = list_folder(folder);
    const auto time_of = [](const fs::directory_entry& entry) { return entry.last_write_time(); };
    return all.empty() ? fs::path() : std::ranges::max(all, {}, time_of).path();
}

fs::path renamed_snapshot(const fs::path& snapshot, const std::string& from, const std::string& to,
                          const fs::path& folder) {
    const fs::path staging = folder / ".new";
    fs::path copy = folder / key_of(snapshot.filename().native(), to);
    fs::remove_all(staging);
    fs::create_directories(staging);
    fs::copy(snapshot, staging, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    problem::rename_problem_files(staging, from, to, {});
    fs::remove_all(copy);
    fs::rename(staging, copy);
    return copy;
}

bool has_same_files(const Course& course, const std::string& id, const fs::path& snapshot) try {
    const Course copy(snapshot);
    const auto is_same = [&](const ProblemFile& own, const ProblemFile& copied) {
        if (own.path != copied.path || own.kind != copied.kind) {
            return false;
        }
        const auto hash_in = [&](const Course& where) {
            return hash_of(open_file(where.root() / own.path, problem::kMaxTestFileSize));
        };
        return own.kind != ProblemFile::Kind::kFile || hash_in(course) == hash_in(copy);
    };
    return std::ranges::equal(FileFinder(course, id).files, FileFinder(copy, id).files, is_same);
} catch (const std::exception&) {
    return false;
}

}  // namespace judge::worker
