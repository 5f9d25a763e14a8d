#include "author/editing/working_copy.hpp"

#include "base/error.hpp"
#include "base/folder_lock.hpp"
#include "problem/course/material.hpp"
#include "problem/course/renaming.hpp"
#include "problem/unpacked.hpp"

namespace judge::author {
namespace {

// A problem may use the shared code, another's tests and the course's languages.
void link_surroundings(const fs::path& course, const std::string& id, const fs::path& copy) {
    const auto link = [&](const fs::path& path) {
        std::error_code missing;
        if (fs::read_symlink(copy / path, missing) != course / path) {
            fs::remove_all(copy / path);  // a copy of the course may have made it a folder
            fs::create_symlink(course / path, copy / path);
        }
    };
    for (const std::string_view part : problem::kProblemParts) {
        fs::create_directories(copy / part);
    }
    link("languages.json");
    for (const char* part : {"problems", "testcases"}) {
        for (const fs::directory_entry& entry : list_folder(copy / part)) {
            if (entry.is_symlink() && !entry.exists()) {
                fs::remove(entry);
            }
        }
        for (const fs::directory_entry& entry : list_folder(course / part)) {
            if (entry.path().filename() != id) {
                link(part / entry.path().filename());
            }
        }
    }
}

}  // namespace

WorkingCopy::WorkingCopy(const Course& course, std::string id)
    : course_(course),
      id_(std::move(id)),
      folder_(problem::edits_folder(course.root(), id_)),
      history_(folder_) {
    if (fs::exists(folder_)) {
        lock();
    }
    if (fs::exists(folder_ / "base")) {
        open_copy();
    } else {
        follow_course();
    }
}

void WorkingCopy::lock() {
    if (lock_) {
        return;
    }
    if (fs::create_directories(folder_)) {
        write_file(folder_.parent_path() / ".gitignore", "*\n");
    }
    lock_ = lock_folder(folder_);
}

void WorkingCopy::open_copy() {
    lock();
    const fs::path root = folder_ / problem::kWorkingCopy;
    if (fs::exists(folder_ / "base")) {
        base_ = unpack_json(open_file(folder_ / "base", kGiB).text()).get<FileHashes>();
    } else {
        fs::remove_all(root);
        base_.clear();
    }
    link_surroundings(course_.root(), id_, root);
    copy_.emplace(root);
    follow_course();
}

void WorkingCopy::require_copy() {
    if (copy_) {
        return;
    }
    const FileHashes seen = hashes_;
    open_copy();
    // Until now there may have been no lock.
    if (hashes_ != seen) {
        throw UserError(say("edit.changed_meanwhile"));
    }
}

void WorkingCopy::follow_course() {
    on_disk_ = published_files().hashes();
    if (!copy_) {
        hashes_ = base_ = on_disk_;
        return;
    }
    const FileHashes own = files().hashes();
    const FileHashes base = base_;
    std::set<std::string> taken;
    conflicts_.clear();
    for (const std::string& name : differing_names(on_disk_, base)) {
        if (hash_in(own, name) == hash_in(base, name)) {
            taken.insert(name);
        } else if (hash_in(own, name) != hash_in(on_disk_, name)) {
            conflicts_.insert(name);
            continue;
        }
        base_[name] = hash_in(on_disk_, name);
    }
    files().follow(published_files(), taken);
    hashes_ = taken.empty() ? own : files().hashes();
    if (base_ != base) {
        save_base();
    }
}

void WorkingCopy::save_base() const {
    FileHashes present = base_;
    std::erase_if(present, [](const auto& file) { return file.second.empty(); });
    write_file(folder_ / "base", pack_json(present));
}

bool WorkingCopy::is_half_published() const {
    return fs::exists(course_.root() / "problems" / id_ / problem::kPublishingMark);
}

void WorkingCopy::edit(const std::string& author,
                       const std::function<Text(const Course&)>& change) {
    require_copy();
    const Version before = history_.record(files(), "", say("edit.version.found"));
    try {
        const Text words = change(course());
        hashes_ = history_.record(files(), author, words).files;
    } catch (...) {
        history_.restore(before, files());
        throw;
    }
}

void WorkingCopy::settle_conflict(const std::string& name, bool keeps_own,
                                  const std::string& author) {
    if (!conflicts_.contains(name)) {
        return;
    }
    history_.record(published_files(), "", say("edit.version.found"));
    if (!keeps_own) {
        files().follow(published_files(), {name});
    }
    history_.record(files(), author,
                    say(keeps_own ? "edit.version.kept_own" : "edit.version.took_disk",
                        files().shown_name(name)));
    base_[name] = hash_in(on_disk_, name);
    save_base();
    follow_course();
}

FrozenProblem WorkingCopy::freeze() const {
    const std::shared_ptr<const fs::path> folder = problem::make_scratch_folder();
    link_surroundings(course_.root(), id_, *folder);
    const FileSet copied(fs::canonical(*folder), id_);
    copied.follow(files(), differing_names(hashes_, {}));
    return {folder, Course(*folder), copied, key_of_files(copied.hashes())};
}

void WorkingCopy::publish(const FileSet& edited) {
    require_copy();
    const FileSet target = published_files();
    const UniqueFd no_new_tests = lock_folder(course_.root() / "problems" / id_);
    const FileHashes wanted = edited.hashes();
    if (!conflicts_.empty() || target.hashes() != on_disk_) {
        throw UserError(say("edit.changed_meanwhile"));
    }
    const std::set<std::string> names = differing_names(wanted, on_disk_);
    for (const std::string& name : names) {
        target.require_inside(name);
    }
    const fs::path mark = course_.root() / "problems" / id_ / problem::kPublishingMark;
    write_file(mark, "");
    target.follow(edited, names);
    fs::remove(mark);
    files().follow(edited, differing_names(wanted, hashes_));
    follow_course();
}

void WorkingCopy::discard() {
    if (is_half_published()) {
        throw UserError(say("edit.half_published", id_));
    }
    if (copy_) {
        fs::remove(folder_ / "base");
        fs::remove_all(folder_ / problem::kWorkingCopy);
    }
    copy_.reset();
    conflicts_.clear();
    hashes_ = base_ = on_disk_;
}

void WorkingCopy::remove_problem(const std::string& author, const Text& words) {
    lock();
    const FileSet target = published_files();
    for (const auto& [name, hash] : on_disk_) {
        target.require_inside(name);
    }
    const Version kept = history_.record(target, author, words);
    discard();
    for (const auto& [name, hash] : kept.files) {
        if (name != kManifestName) {
            target.remove(name);
        }
    }
    target.remove(kManifestName);  // last, since it keeps the rest from students
    // Only clutter is left in these two. Students may have files in the third.
    for (const char* part : {"problems", "testcases"}) {
        fs::remove_all(course_.root() / part / id_);
    }
}

}  // namespace judge::author
