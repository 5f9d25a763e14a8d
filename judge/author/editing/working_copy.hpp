#pragma once

// A problem as it is being edited. The changes wait in a copy, and reach the course together. The
// copy follows the course in every file that only one side has changed.

#include <functional>
#include <memory>

#include "author/editing/history.hpp"
#include "problem/course/course.hpp"

namespace judge::author {

// A course that has a copy of one problem, and links to the rest. It goes with its last pointer.
struct FrozenProblem {
    std::shared_ptr<const fs::path> folder;
    Course course;
    FileSet files;
    Digest key;  // key_of_files(), as they were copied
};

// While it lives, no other has the problem. Refusals are UserErrors.
class WorkingCopy {
public:
    // It writes nothing before the first edit.
    WorkingCopy(const Course& course, std::string id);

    // With the problem as it is edited.
    const Course& course() const { return copy_ ? *copy_ : course_; }
    FileSet files() const { return {course().root(), id_}; }
    FileSet published_files() const { return {course_.root(), id_}; }
    const FileHashes& hashes() const { return hashes_; }
    const FileHashes& published_hashes() const { return on_disk_; }
    std::set<std::string> changes() const { return differing_names(hashes_, on_disk_); }
    // Those of them that were changed in the course too.
    const std::set<std::string>& conflicts() const { return conflicts_; }
    const History& history() const { return history_; }
    bool is_half_published() const;

    // After the course was changed beside this.
    void follow_course();
    // `change` gets course(). If it throws, all is put back. Both states become versions.
    void edit(const std::string& author, const std::function<Text(const Course&)>& change);
    // The file that loses stays in a version.
    void settle_conflict(const std::string& name, bool keeps_own, const std::string& author);

    FrozenProblem freeze() const;
    // Writes what differs in `edited` to the course, unless a file there has changed meanwhile.
    void publish(const FileSet& edited);
    // The changes stay in their versions.
    void discard();
    // All its files leave the course, and stay in a version.
    void remove_problem(const std::string& author, const Text& words);

private:
    void lock();
    void open_copy();
    void require_copy();

    void save_base() const;

    const Course& course_;
    std::string id_;
    fs::path folder_;
    History history_;
    UniqueFd lock_;
    std::optional<Course> copy_;
    FileHashes hashes_;
    FileHashes on_disk_;
    FileHashes base_;  // each file as both sides last agreed on it
    std::set<std::string> conflicts_;
};

}  // namespace judge::author
