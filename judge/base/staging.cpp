#include "base/staging.hpp"

#include <fmt/format.h>

#include <mutex>
#include <random>
#include <set>

namespace judge {
namespace {

constexpr std::string_view kStagingPrefix = ".staged-";
// Listing a large cache would slow every command. It clears itself when it is measured.
constexpr size_t kMostFilesSearched = 10'000;
constexpr size_t kMostFoldersRemembered = 1000;

// Only the first byte, because SQLite locks later ones of a backup. This kind of lock belongs to
// the open file, so it holds against the writer's own threads too.
bool lock_first_byte(int fd, short type) {
    struct flock range {};
    range.l_type = type;
    range.l_len = 1;
    return ::fcntl(fd, F_OFD_SETLK, &range) == 0;
}

bool is_first_visit(const fs::path& folder) {
    static std::mutex mutex;
    static std::set<std::string> visited;
    const std::lock_guard lock(mutex);
    if (visited.size() > kMostFoldersRemembered) {
        visited.clear();
    }
    return visited.insert(folder.native()).second;
}

void clear_abandoned_in(const fs::path& folder) {
    std::error_code error;
    fs::directory_iterator entry(folder, error);
    for (size_t count = 0; count < kMostFilesSearched && !error && entry != fs::end(entry);
         ++count) {
        remove_if_abandoned(entry->path());
        entry.increment(error);
    }
}

}  // namespace

StagingFile open_staging_file(const fs::path& target, mode_t mode) {
    const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
    fs::create_directories(folder);
    if (is_first_visit(folder)) {
        clear_abandoned_in(folder);
    }
    // Until it is locked, another judge may take the new file for an abandoned one.
    for (std::random_device random;;) {
        fs::path path = folder / fmt::format("{}{:08x}{:08x}", kStagingPrefix, random(), random());
        const std::string step = "write " + target.string();
        UniqueFd file(
            checked(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), step));
        // Where the file system has no locks, nothing is ever cleared.
        const bool is_contested =
            !lock_first_byte(file.get(), F_WRLCK) && (errno == EAGAIN || errno == EACCES);
        if (!is_contested && fs::exists(path)) {
            return {std::move(path), std::move(file)};
        }
        ::unlink(path.c_str());
    }
}

void remove_if_abandoned(const fs::path& file) {
    const std::string name = file.filename().string();
    if (!name.starts_with(kStagingPrefix) || name.size() != kStagingPrefix.size() + 16 ||
        name.find_first_not_of("0123456789abcdef", kStagingPrefix.size()) != std::string::npos) {
        return;
    }
    const UniqueFd open(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
    if (open && lock_first_byte(open.get(), F_RDLCK)) {
        ::unlink(file.c_str());
    }
}

}  // namespace judge
