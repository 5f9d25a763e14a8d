#pragma once

// Header-only, because the supervisor uses it and links none of the judge's libraries.

#include <algorithm>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/fd.hpp"

namespace judge {

// Read-only bytes behind a file descriptor: cheap to copy and to hand to another process, and
// never part of the judge's own memory, however large.
class Blob {
public:
    Blob() = default;
    // The first `size` bytes of the file.
    Blob(UniqueFd file, Bytes size)
        : file_(std::make_shared<const UniqueFd>(std::move(file))), size_(size) {}

    static Blob of(std::string_view bytes) {
        UniqueFd file = make_memory_file();
        write_all(file.get(), bytes);
        seal(file.get());
        return {std::move(file), bytes.size()};
    }

    // A sealed copy in memory. It can be executed, wherever the original lies.
    Blob sealed_copy() const {
        UniqueFd file = make_memory_file(/*executable=*/true);
        copy_bytes(fd(), size_, file.get());
        seal(file.get());
        return {std::move(file), size_};
    }

    int fd() const { return file_ ? file_->get() : -1; }
    Bytes size() const { return size_; }
    bool empty() const { return size_ == 0; }

    // Fills the buffer, as far as the content goes, and returns the filled part.
    std::string_view read_at(Bytes offset, std::span<char> buffer) const {
        const size_t wanted = std::min<Bytes>(buffer.size(), size_ - std::min(offset, size_));
        for (size_t done = 0; done < wanted;) {
            const ssize_t count = TEMP_FAILURE_RETRY(::pread(
                fd(), buffer.data() + done, wanted - done, static_cast<off_t>(offset + done)));
            if (checked(count, "read a file") == 0) {
                throw std::runtime_error("a file shrank while it was being read");
            }
            done += static_cast<size_t>(count);
        }
        return {buffer.data(), wanted};
    }

    std::string text(Bytes at_most = std::numeric_limits<Bytes>::max()) const {
        std::string bytes(std::min(size_, at_most), '\0');
        read_at(0, bytes);
        return bytes;
    }

    template <typename Visitor>
    void for_each_chunk(Visitor visit) const {
        std::string buffer(std::min(size_, 128 * kKiB), '\0');
        for (Bytes offset = 0; offset < size_; offset += buffer.size()) {
            visit(read_at(offset, buffer));
        }
    }

private:
    std::shared_ptr<const UniqueFd> file_;
    Bytes size_ = 0;
};

struct NamedBlob {
    std::string name;  // a relative path
    Blob content;
};

inline const Blob* find_blob(std::span<const NamedBlob> files, std::string_view name) {
    for (const NamedBlob& file : files) {
        if (file.name == name) {
            return &file.content;
        }
    }
    return nullptr;
}

}  // namespace judge
