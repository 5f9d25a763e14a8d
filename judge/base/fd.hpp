#pragma once

// Header-only, because the supervisor uses it and links none of the judge's libraries.

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/units.hpp"

namespace judge {

// Passes on the result of a system call, or throws with errno and the step that failed.
template <typename Result>
Result checked(Result result, std::string_view step) {
    if (result < 0) {
        const int error = errno;
        throw std::system_error(error, std::generic_category(), std::string(step));
    }
    return result;
}

class UniqueFd {
public:
    UniqueFd() = default;
    explicit UniqueFd(int fd) : fd_(fd) {}
    UniqueFd(UniqueFd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
    UniqueFd& operator=(UniqueFd&& other) noexcept {
        std::swap(fd_, other.fd_);
        return *this;
    }
    ~UniqueFd() { reset(); }

    int get() const { return fd_; }
    explicit operator bool() const { return fd_ >= 0; }
    void reset() {
        if (fd_ >= 0) {
            ::close(std::exchange(fd_, -1));
        }
    }

private:
    int fd_ = -1;
};

struct Pipe {
    Pipe() {
        int ends[2];
        checked(::pipe2(ends, O_CLOEXEC), "make a pipe");
        reader = UniqueFd(ends[0]);
        writer = UniqueFd(ends[1]);
    }
    UniqueFd reader;
    UniqueFd writer;
};

inline std::string path_of_fd(int fd) {
    return "/proc/self/fd/" + std::to_string(fd);
}

inline Bytes size_of_file(int fd) {
    struct stat status {};
    checked(::fstat(fd, &status), "get a file's size");
    return static_cast<Bytes>(status.st_size);
}

inline void write_all(int fd, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = TEMP_FAILURE_RETRY(::write(fd, bytes.data(), bytes.size()));
        bytes.remove_prefix(static_cast<size_t>(checked(written, "write")));
    }
}

// Copies the first `size` bytes of `from`, whose own offset stays as it is.
inline void copy_bytes(int from, Bytes size, int to) {
    for (off_t done = 0; static_cast<Bytes>(done) < size;) {
        const size_t left = size - static_cast<Bytes>(done);
        if (checked(TEMP_FAILURE_RETRY(::sendfile(to, from, &done, left)), "copy a file") == 0) {
            throw std::runtime_error("a file shrank while it was being read");
        }
    }
}

inline UniqueFd make_memory_file(bool executable = false) {
    // MFD_EXEC: Linux 6.3 and later can be set to demand it, and earlier ones reject it.
    constexpr unsigned kExecutable = 0x10;
    constexpr unsigned kFlags = MFD_CLOEXEC | MFD_ALLOW_SEALING;
    int fd = executable ? ::memfd_create("judge", kFlags | kExecutable) : -1;
    if (fd < 0) {
        fd = ::memfd_create("judge", kFlags);
    }
    return UniqueFd(checked(fd, "make a file in memory"));
}

// Once a memory file is sealed, nobody can change it, so it is safe to show to any program.
constexpr int kAllSeals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;

inline void seal(int fd) {
    checked(::fcntl(fd, F_ADD_SEALS, kAllSeals), "seal a file");
}

inline bool is_sealed(int fd) {
    const int seals = ::fcntl(fd, F_GET_SEALS);
    return seals >= 0 && (seals & kAllSeals) == kAllSeals;
}

}  // namespace judge
