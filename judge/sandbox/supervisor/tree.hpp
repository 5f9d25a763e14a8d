#pragma once

// Folder trees, by descriptor. A program may have filled them, so no link is ever followed.

#include <sys/stat.h>

#include <functional>
#include <string>
#include <vector>

namespace judge::sandbox {

// Empty if the folder cannot be read. Stops at `at_most` names.
std::vector<std::string> names_in(int parent, const std::string& folder, size_t at_most);

void make_parent_folders(int root, const std::string& path);

// Visits all that is under `folder`, with its path from `root`. Returns false, and stops, if there
// are more than `at_most` entries or some cannot be looked at.
using EntryVisitor = std::function<void(const std::string& path, const struct stat& status)>;
bool walk_tree(int root, const std::string& folder, size_t at_most, const EntryVisitor& visit);

// Nothing may be running in the folder.
void empty_folder(int folder);

}  // namespace judge::sandbox
