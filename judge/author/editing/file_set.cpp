#include "author/editing/file_set.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <mutex>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "problem/course/material.hpp"
#include "problem/course/renaming.hpp"
#include "problem/course/run_files.hpp"

namespace judge::author {
namespace {

constexpr size_t kLongestFileName = 500;

// Each page of the editor needs them all, so that of a large file is remembered.
Digest hash_of_file(const fs::path& path) {
    constexpr size_t kMostRemembered = 10'000;
    static std::mutex mutex;
    static std::map<Digest, Digest> known;
    const Blob content = open_file(path, problem::kMaxTestFileSize);
    struct stat status {};
    checked(::fstat(content.fd(), &status), "look at a file");
    // A fresh file may change again within one tick of its clock.
    if (content.size() < 64 * kKiB || ::time(nullptr) < status.st_ctim.tv_sec + 2) {
        return hash_of(content);
    }
    const Digest stamp = key_of(path.native(), status.st_ino, status.st_size, status.st_ctim.tv_sec,
                                status.st_ctim.tv_nsec);
    const std::lock_guard lock(mutex);
    if (known.size() > kMostRemembered) {
        known.clear();
    }
    Digest& hash = known[stamp];
    return hash = hash.empty() ? hash_of(content) : hash;
}

}  // namespace

Digest hash_in(const FileHashes& files, const std::string& name) {
    const auto found = files.find(name);
    return found == files.end() ? "" : found->second;
}

std::set<std::string> differing_names(const FileHashes& one, const FileHashes& other) {
    std::set<std::string> names;
    for (const FileHashes* side : {&one, &other}) {
        for (const auto& [name, hash] : *side) {
            if (hash_in(one, name) != hash_in(other, name)) {
                names.insert(name);
            }
        }
    }
    return names;
}

Digest key_of_files(const FileHashes& files) {
    Hasher hasher;
    for (const auto& [name, hash] : files) {
        hasher.add(name).add(hash);
    }
    return hasher.finish();
}

void require_own_file_name(const std::string& name) {
    const fs::path path = name;
    const std::vector<fs::path> parts(path.begin(), path.end());
    if (parts.size() < 2 || name.size() > kLongestFileName || printable_line(name) != name ||
        contains(name, "\\") || path.lexically_normal().native() != name ||
        std::ranges::count(problem::kProblemParts, parts[0].native()) == 0) {
        throw UserError(say("edit.bad_file_name", name));
    }
    // A program that reads the course, such as git, may act on a hidden file. A test's are safe.
    bool is_given = false;
    for (size_t i = 1; i < parts.size(); ++i) {
        const std::string part = to_lower(parts[i].native());
        if (part.empty() || part.size() > NAME_MAX || part == ".." || part.starts_with(".git") ||
            part.starts_with("judge.db") || part == problem::kPublishingMark ||
            is_desktop_clutter(parts[i]) || (part.starts_with('.') && !is_given)) {
            throw UserError(say("edit.bad_file_name", name));
        }
        is_given |=
            parts[0] == "testcases"
                ? part.ends_with(problem::kFilesEnding) || part.ends_with(problem::kExpectedEnding)
                : parts[0] == "problems" && i == 1 && part == problem::kFilesFolder;
    }
    if (parts[0] == "solutions" && !problem::is_authors_solution(parts[1], parts.size() > 2)) {
        throw UserError(say("edit.bad_solution_name"));
    }
}

std::string FileSet::shown_name(const std::string& name) const {
    const size_t slash = name.find('/');
    return name.substr(0, slash) + "/" + id_ + name.substr(std::min(slash, name.size()));
}

fs::path FileSet::path_of(const std::string& name) const {
    return root_ / shown_name(name);
}

FileHashes FileSet::hashes() const {
    problem::Material material(root_);
    material.add_problem(id_);
    FileHashes files;
    for (const fs::path& path : material.files()) {
        const fs::path part = *path.begin();
        files[part / path.lexically_relative(part / id_)] = hash_of_file(root_ / path);
    }
    return files;
}

Blob FileSet::open(const std::string& name) const {
    return open_file(path_of(name), problem::kMaxTestFileSize);
}

void FileSet::require_inside(const std::string& name) const {
    const fs::path part = *fs::path(name).begin();
    if (!is_within(fs::weakly_canonical(path_of(name).parent_path()),
                   fs::weakly_canonical(root_ / part) / id_)) {
        throw UserError(say("edit.linked", shown_name(name)));
    }
}

void FileSet::put(const std::string& name, const Blob& content) const {
    require_inside(name);
    const fs::path path = path_of(name);
    fs::create_directories(path.parent_path());
    StagedFile file(path, fs::is_regular_file(path)
                              ? static_cast<mode_t>(fs::status(path).permissions())
                              : 0666);
    file.append(content);
    file.publish();
}

void FileSet::remove(const std::string& name) const {
    require_inside(name);
    fs::remove(path_of(name));
    std::error_code not_empty;
    for (fs::path folder = fs::path(name).parent_path();
         !folder.empty() && fs::remove(path_of(folder), not_empty);) {
        folder = folder.parent_path();
    }
}

void FileSet::follow(const FileSet& source, const std::set<std::string>& names) const {
    // Those that go come first, since a folder may take a file's name.
    for (const std::string& name : names) {
        if (!fs::is_regular_file(source.path_of(name))) {
            remove(name);
        }
    }
    for (const std::string& name : names) {
        if (fs::is_regular_file(source.path_of(name))) {
            put(name, source.open(name));
        }
    }
}

nlohmann::ordered_json FileSet::manifest() const try {
    Settings::load(path_of(kManifestName));  // if it is broken, this says how
    return nlohmann::ordered_json::parse(read_text_file(path_of(kManifestName), kMiB));
} catch (const JudgeError& error) {
    throw UserError(error.text());
}

void FileSet::save_manifest(const nlohmann::ordered_json& manifest) const {
    put(kManifestName,
        Blob::of(manifest.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"));
}

void FileSet::set_draft(bool is_draft) const {
    nlohmann::ordered_json settings = manifest();
    if (settings.value("draft", nlohmann::ordered_json(false)) == is_draft) {
        return;
    }
    settings.erase("draft");
    if (is_draft) {
        settings["draft"] = true;
    }
    save_manifest(settings);
}

}  // namespace judge::author
