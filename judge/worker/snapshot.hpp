#pragma once

#include "engine/engine.hpp"
#include "problem/course/shared_tests.hpp"

// A private copy of all that one problem is loaded from. It is laid out as a course of its own, and
// nobody edits it.

namespace judge::worker {

// Changes whenever one of the problem's files does, going by their names, sizes and times.
Digest stamp_of_problem(const Course& course, const std::string& id);
Digest stamp_of_problem(const Course& course, const std::string& id,
                        const problem::SharedTests& shared);

// Throws if the problem does not load, or has lost the tests that the snapshot `last` has. It runs
// no program. `last` is empty if there is none.
void check_files(const Course& course, const std::string& id, const fs::path& last);

// Copies the problem to `folder`/STAMP, unless it is there, and returns that. Throws as above, or
// if a test that has changed since `last` would give JE, or if the problem cannot be copied, or
// keeps changing meanwhile.
fs::path take_snapshot(Engine& engine, const Course& course, const std::string& id,
                       const fs::path& folder, const fs::path& last);

// Of those that take_snapshot() made in `folder`, the one that served last. Empty if there is none.
fs::path newest_snapshot(const fs::path& folder);

// Copies a snapshot of `from` to `folder`, as one of `to`, and returns the copy.
fs::path renamed_snapshot(const fs::path& snapshot, const std::string& from, const std::string& to,
                          const fs::path& folder);

// Whether the problem's files hold what the snapshot's do, whatever their times.
bool has_same_files(const Course& course, const std::string& id, const fs::path& snapshot);

}  // namespace judge::worker
