#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include <functional>
#include "base/files.hpp"

struct archive;

namespace judge {

// Writes a zip, which appears under its name whole or not at all. The same files give the same
// bytes. Each folder gets an entry of its own.
class ZipWriter {
public:
    enum class Mode : mode_t { kPlain = 0644, kExecutable = 0755 };

    // If `mode` makes the zip private, what is unzipped from it is private too.
    explicit ZipWriter(const fs::path& target, mode_t mode = 0666);

    // A name that is in the zip already is passed over, since programs share headers.
    void add(const std::string& name, const Blob& content, Mode mode = Mode::kPlain);
    void add_text(const std::string& name, std::string_view text, Mode mode = Mode::kPlain);
    // One of the problem's files: if it cannot be read, that is a JudgeError.
    void add_file(const std::string& name, const fs::path& file, Mode mode = Mode::kPlain);
    // All that is in the folder, under `prefix`, but what `takes` refuses. Links are followed.
    void add_folder(const std::string& prefix, const fs::path& folder,
                    const std::function<bool(const fs::path&)>& takes);
    void publish();

    size_t file_count() const { return names_.size(); }

private:
    void start_entry(const std::string& name, mode_t mode, Bytes size);

    std::string step_;  // for errors
    mode_t withheld_;   // from the mode of every entry
    StagedFile file_;
    std::unique_ptr<archive, int (*)(archive*)> zip_;
    std::set<std::string> names_;
    std::set<std::string> folders_;
};

// The content of each file, by its relative path.
using FileTexts = std::map<std::string, std::string>;

// Only for what is built into the judge: it checks neither paths nor sizes.
FileTexts unpack_built_in(std::string_view tar_xz);

}  // namespace judge
