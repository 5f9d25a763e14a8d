#include "base/files.hpp"

#include <poll.h>

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/staging.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

bool is_clutter(const std::string& name) {
    return name.starts_with('.') || name.starts_with('#') || name.ends_with(".bak") ||
           name.ends_with(".orig") || is_desktop_clutter(name);
}

}  // namespace

Blob open_file(const fs::path& path, Bytes limit) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer, deaf to Ctrl-C.
    UniqueFd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0) {
        throw UserError(say("file.unreadable", path.string(), std::strerror(errno)));
    }
    if (S_ISDIR(status.st_mode)) {
        throw UserError(say("file.folder", path.string()));
    }
    if (!S_ISREG(status.st_mode)) {
        return read_stream(file.get(), path.string(), limit);
    }
    const auto size = static_cast<Bytes>(status.st_size);
    if (size > limit) {
        throw UserError(say("file.too_big", path.string(), format_size(limit)));
    }
    return {std::move(file), size};
}

Blob read_stream(int fd, const std::string& name, Bytes limit) {
    UniqueFd copy = make_memory_file();
    std::string buffer(64 * kKiB, '\0');
    for (Bytes size = 0;;) {
        wait_until_readable(fd);
        const ssize_t count = ::read(fd, buffer.data(), buffer.size());
        if (count < 0) {
            throw UserError(say("file.unreadable", name, std::strerror(errno)));
        }
        if (count == 0) {
            seal(copy.get());
            return {std::move(copy), size};
        }
        if ((size += static_cast<Bytes>(count)) > limit) {
            throw UserError(say("file.too_big", name, format_size(limit)));
        }
        write_all(copy.get(), {buffer.data(), static_cast<size_t>(count)});
    }
}

std::string read_text_file(const fs::path& path, Bytes limit) {
    return clean_text(open_file(path, limit).text(), path.string());
}

std::string clean_text(std::string_view bytes, const std::string& name) {
    if (looks_like_utf16(bytes)) {
        throw UserError(say("file.utf16", name));
    }
    if (bytes.find('\0') != std::string_view::npos) {
        throw UserError(say("file.binary", name));
    }
    return replace_all(without_byte_order_mark(bytes), "\r\n", "\n");
}

StagedFile::StagedFile(fs::path target, mode_t mode) : target_(std::move(target)) {
    StagingFile staging = open_staging_file(target_, mode);
    staging_ = std::move(staging.path);
    file_ = std::move(staging.file);
}

StagedFile::~StagedFile() {
    ::unlink(staging_.c_str());
}

void StagedFile::append(std::string_view bytes) try {
    write_all(file_.get(), bytes);
} catch (const std::system_error& error) {
    throw std::system_error(error.code(), "write " + target_.string());
}

void StagedFile::append(const Blob& content) try {
    copy_bytes(content.fd(), content.size(), file_.get());
} catch (const std::system_error& error) {
    throw std::system_error(error.code(), "write " + target_.string());
}

void StagedFile::publish() {
    checked(::rename(staging_.c_str(), target_.c_str()), "write " + target_.string());
}

bool StagedFile::publish_if_new() {
    const char* from = staging_.c_str();
    int result = ::renameat2(AT_FDCWD, from, AT_FDCWD, target_.c_str(), RENAME_NOREPLACE);
    if (result != 0 && errno == EINVAL) {  // NFS and WSL's drives have no such rename
        result = ::link(from, target_.c_str());
    }
    if (result != 0 && errno == EEXIST) {
        return false;
    }
    checked(result, "write " + target_.string());
    return true;
}

void write_file(const fs::path& path, std::string_view bytes) {
    StagedFile file(path);
    file.append(bytes);
    file.publish();
}

void write_file(const fs::path& path, const Blob& content) {
    StagedFile file(path);
    file.append(content);
    file.publish();
}

bool file_holds(const fs::path& path, const Blob& content) {
    return fs::is_regular_file(path) && fs::file_size(path) == content.size() &&
           hash_of(open_file(path, content.size())) == hash_of(content);
}

bool is_desktop_clutter(const std::string& name) {
    return name.ends_with('~') || name.ends_with(":Zone.Identifier") || name.starts_with("._") ||
           name.starts_with(".staged-") || (name.starts_with('.') && name.ends_with(".swp")) ||
           name == ".DS_Store" || name == ".gitkeep" || name == "__pycache__" ||
           name == "__MACOSX" || name == "Thumbs.db" || name == "desktop.ini";
}

std::vector<fs::directory_entry> list_folder(const fs::path& folder) {
    std::vector<fs::directory_entry> entries;
    if (!fs::is_directory(folder)) {
        return entries;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (!is_clutter(entry.path().filename().string())) {
            entries.push_back(entry);
        }
    }
    const size_t shared = folder.native().size();
    std::sort(entries.begin(), entries.end(), [&](const auto& a, const auto& b) {
        return natural_less(std::string_view(a.path().native()).substr(shared),
                            std::string_view(b.path().native()).substr(shared));
    });
    return entries;
}

bool is_within(const fs::path& path, const fs::path& folder) {
    const auto rest = std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first;
    return rest == folder.end() || rest->empty();  // a final slash reads as an empty name
}

}  // namespace judge
