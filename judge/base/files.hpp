#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/blob.hpp"

namespace judge {

namespace fs = std::filesystem;

// These throw a UserError that names the file and the cause: missing, a folder, over the limit.

// Also takes a pipe, such as /dev/stdin, and reads it to its end.
Blob open_file(const fs::path& path, Bytes limit);
Blob read_stream(int fd, const std::string& name, Bytes limit);
// Without a byte-order mark, and with LF for CRLF. Refuses UTF-16 and binary files.
std::string read_text_file(const fs::path& path, Bytes limit);
std::string clean_text(std::string_view bytes, const std::string& name);

// A file that appears under its name whole or not at all. Until then it has a hidden name beside
// its target, and the destructor removes it.
class StagedFile {
public:
    explicit StagedFile(fs::path target, mode_t mode = 0666);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    void append(std::string_view bytes);
    void append(const Blob& content);
    void publish();
    // Returns false, and changes nothing, if the target exists.
    bool publish_if_new();
    int fd() const { return file_.get(); }

private:
    fs::path target_;
    fs::path staging_;
    UniqueFd file_;
};

// Replaces the file in one step, making its folder if need be.
void write_file(const fs::path& path, std::string_view bytes);
void write_file(const fs::path& path, const Blob& content);

// Whether it is a plain file with exactly these bytes.
bool file_holds(const fs::path& path, const Blob& content);

// Whether a file of this name is a program's own note, which nobody saved on purpose.
bool is_desktop_clutter(const std::string& name);
// In natural order, without hidden files and editors' backups. Empty if there is no such folder.
std::vector<fs::directory_entry> list_folder(const fs::path& folder);

// Whether `path` is `folder` or lies in it, going by the names alone.
bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace judge
