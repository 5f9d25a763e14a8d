#pragma once

#include <vector>

#include "base/files.hpp"

namespace judge::exchange {

// Files that replace none, and are all removed again unless keep() is called.
class NewFiles {
public:
    NewFiles() = default;
    NewFiles(const NewFiles&) = delete;
    NewFiles& operator=(const NewFiles&) = delete;
    ~NewFiles();

    // These throw a UserError if the file exists.
    void add(const fs::path& file, const Blob& content);
    void add(const fs::path& file, std::string_view text);
    void add_unless_same(const fs::path& file, std::string_view text);

    // Returns the files.
    std::vector<fs::path> keep();

private:
    template <typename Content>
    void write(const fs::path& file, const Content& content);
    void make_folder(const fs::path& folder);

    std::vector<fs::path> made_;  // folders too
};

}  // namespace judge::exchange
