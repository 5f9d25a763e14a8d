#include "sandbox/supervisor/scratch.hpp"

#include <sys/mount.h>
#include <sys/statvfs.h>

#include <cstdlib>

#include "sandbox/supervisor/tree.hpp"

namespace judge::sandbox {
namespace {

constexpr unsigned long kScratchMountFlags = MS_NOSUID | MS_NODEV | MS_NOATIME;
constexpr Bytes kRoomToStart = 16 * kMiB;
constexpr size_t kMostUnwanted = 5;

}  // namespace

Scratch Scratch::mount_at(const std::string& path) {
    // fill() sets the size. gVisor ignores that, and would keep a small one given here.
    checked(::mount("scratch", path.c_str(), "tmpfs", kScratchMountFlags, "mode=700"),
            "mount the scratch folder");
    return {path, true};
}

Scratch Scratch::make_in(const std::string& temporary_folder) {
    std::string path = temporary_folder + "/judge-XXXXXX";
    checked(::mkdtemp(path.data()) != nullptr ? 0 : -1, "make a folder in " + temporary_folder);
    return {path, false};
}

Scratch::Scratch(std::string path, bool mounted)
    : path_(std::move(path)),
      mounted_(mounted),
      folder_(checked(::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open " + path_)) {
    checked(::fchdir(fd()), "enter " + path_);
}

Scratch::~Scratch() {
    try {
        clear();
    } catch (const std::exception&) {
        // Nobody is left to tell.
    }
    ::rmdir(path_.c_str());
}

void Scratch::fill(const Request& request) {
    limit_ = request.limits.scratch;
    for (const NamedBlob& file : request.files) {
        limit_ += file.content.size();
    }
    // The size only backs up is_over_limit(), so it is rounded up and seldom has to change.
    constexpr Bytes kStep = 32 * kMiB;
    if (const Bytes size = (limit_ / kStep + 2) * kStep; mounted_ && size != mounted_size_) {
        const std::string options = "nr_inodes=4096,size=" + std::to_string(size);
        checked(::mount(nullptr, path_.c_str(), nullptr, MS_REMOUNT | kScratchMountFlags,
                        options.c_str()),
                "size the scratch folder");
        mounted_size_ = size;
    }
    if (!mounted_ && !has_free(kRoomToStart)) {
        fail_for_room();
    }

    for (const NamedBlob& file : request.files) {
        make_parent_folders(fd(), file.name);
        constexpr int kFlags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
        const UniqueFd copy(
            checked(::openat(fd(), file.name.c_str(), kFlags, 0755), "create " + file.name));
        copy_bytes(file.content.fd(), file.content.size(), copy.get());
    }
    for (const NamedBlob& link : request.links) {
        make_parent_folders(fd(), link.name);
        checked(::symlinkat(path_of_fd(link.content.fd()).c_str(), fd(), link.name.c_str()),
                "link " + link.name);
    }
    if (!request.collect.empty()) {
        make_parent_folders(fd(), request.collect + "/");
    }
    for (const std::string& name : request.wanted) {
        make_parent_folders(fd(), name);
    }
    const timespec never[2] = {};
    checked(::futimens(fd(), never), "reset the time of " + path_);
}

bool Scratch::was_written_to() const {
    struct stat status {};
    checked(::fstat(fd(), &status), "look at " + path_);
    return status.st_mtime != 0;
}

void Scratch::require_promised_room() const {
    if (mounted_) {
        return;
    }
    const Bytes rest = limit_ - std::min(limit_, used().value_or(limit_));
    if (!has_free(rest) || !is_within_quota(rest)) {
        fail_for_room();
    }
}

bool Scratch::has_free(Bytes size) const {
    struct statvfs disk {};
    // A total of 0 means that the file system sets no such limit.
    return ::fstatvfs(fd(), &disk) != 0 ||
           ((disk.f_blocks == 0 || disk.f_bavail * disk.f_frsize >= size) &&
            (disk.f_files == 0 || disk.f_favail >= 16));
}

// Only asking for the space shows a quota. Any other error means that there is no telling.
bool Scratch::is_within_quota(Bytes size) const {
    const UniqueFd file(::openat(fd(), ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600));
    return (file && ::fallocate(file.get(), 0, 0, static_cast<off_t>(size)) == 0) ||
           (errno != ENOSPC && errno != EDQUOT);
}

void Scratch::fail_for_room() const {
    throw std::runtime_error("the disk or quota that holds " + path_ +
                             " is full; free some space or set TMPDIR (a run may need " +
                             std::to_string(limit_ / kMiB) + " MiB)");
}

std::optional<Bytes> Scratch::used() const {
    Bytes size = 0;
    const auto add = [&](const std::string&, const struct stat& status) {
        size += static_cast<Bytes>(status.st_size);
    };
    return walk_tree(fd(), ".", kMaxScratchFiles, add) ? std::optional(size) : std::nullopt;
}

bool Scratch::is_over_limit(Bytes deleted) const {
    const std::optional<Bytes> size = used();
    return !size || *size + deleted > limit_;
}

void Scratch::collect(const Request& request, Facts& facts) const {
    // From the top, because the program may have put a link in place of a folder on the way.
    const bool is_top = request.collect.empty() || request.collect == ".";
    const std::string prefix = is_top ? "./" : "./" + request.collect + "/";
    walk_tree(fd(), ".", kMaxScratchFiles, [&](const std::string& path, const auto& status) {
        if (!S_ISREG(status.st_mode) || !path.starts_with(prefix)) {
            return;
        }
        std::string name = path.substr(prefix.size());
        if (!request.collect.empty() || std::ranges::count(request.wanted, name) != 0) {
            // The program chose the mode.
            checked(::fchmodat(fd(), path.c_str(), S_IRUSR, 0), "make readable: " + path);
            const int file = ::openat(fd(), path.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
            const Blob content(UniqueFd(checked(file, "open " + path)),
                               static_cast<Bytes>(status.st_size));
            facts.files.push_back({std::move(name), content.sealed_copy()});
        } else if (facts.unwanted.size() < kMostUnwanted &&
                   find_blob(request.files, name) == nullptr &&
                   find_blob(request.files, path) == nullptr) {
            facts.unwanted.push_back(std::move(name));
        }
    });
}

void Scratch::clear() const {
    empty_folder(fd());
}

}  // namespace judge::sandbox
