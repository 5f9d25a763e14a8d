#include "sandbox/supervisor/tree.hpp"

#include <dirent.h>

#include <cstdio>

#include "base/fd.hpp"

namespace judge::sandbox {
namespace {

constexpr int kFolderFlags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;

}  // namespace

std::vector<std::string> names_in(int parent, const std::string& folder, size_t at_most) {
    std::vector<std::string> names;
    const UniqueFd listing(::openat(parent, folder.c_str(), kFolderFlags));
    alignas(dirent64) char buffer[4096];
    ssize_t size = 0;
    while (names.size() < at_most &&
           (size = ::getdents64(listing.get(), buffer, sizeof buffer)) > 0) {
        for (ssize_t at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(buffer + at);
            const std::string_view name = entry->d_name;
            if (name != "." && name != "..") {
                names.emplace_back(name);
            }
            at += entry->d_reclen;
        }
    }
    return names;
}

void make_parent_folders(int root, const std::string& path) {
    for (size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;) {
        if (::mkdirat(root, path.substr(0, slash).c_str(), 0755) != 0 && errno != EEXIST) {
            checked(-1, "make the folder of " + path);
        }
    }
}

bool walk_tree(int root, const std::string& folder, size_t at_most, const EntryVisitor& visit) {
    size_t seen = 0;
    for (std::vector<std::string> pending{folder}; !pending.empty();) {
        const std::string current = pending.back() + "/";
        const std::vector<std::string> names = names_in(root, pending.back(), at_most + 1);
        pending.pop_back();
        if ((seen += names.size()) > at_most) {
            return false;
        }
        for (const std::string& name : names) {
            const std::string path = current + name;
            struct stat status {};
            if (::fstatat(root, path.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
                if (errno == ENOENT) {
                    continue;
                }
                return false;
            }
            visit(path, status);
            if (S_ISDIR(status.st_mode)) {
                if ((status.st_mode & S_IRUSR) == 0) {
                    return false;  // it could hide anything
                }
                pending.push_back(path);
            }
        }
    }
    return true;
}

// Each subfolder's entries are moved to the top, so no depth of nesting can exhaust the stack or
// the descriptors.
void empty_folder(int folder) {
    constexpr size_t kBatch = 1024;
    unsigned long moved = 0;
    for (std::vector<std::string> names; !(names = names_in(folder, ".", kBatch)).empty();) {
        for (const std::string& name : names) {
            if (::unlinkat(folder, name.c_str(), 0) == 0 ||
                ::unlinkat(folder, name.c_str(), AT_REMOVEDIR) == 0) {
                continue;
            }
            checked(errno == ENOTEMPTY ? ::fchmodat(folder, name.c_str(), 0700, 0) : -1,
                    "empty the scratch folder");
            for (const std::string& inner : names_in(folder, name, kBatch)) {
                const std::string path = std::string(name).append("/").append(inner);
                if (::unlinkat(folder, path.c_str(), 0) != 0) {
                    checked(errno == EISDIR ? ::fchmodat(folder, path.c_str(), 0700, 0) : -1,
                            "empty the scratch folder");
                    // If the name is taken, the next round tries another.
                    const std::string top = "moved-" + std::to_string(moved++);
                    if (::renameat(folder, path.c_str(), folder, top.c_str()) != 0 &&
                        errno != ENOTEMPTY && errno != ENOTDIR) {
                        checked(-1, "empty the scratch folder");
                    }
                }
            }
        }
    }
}

}  // namespace judge::sandbox
