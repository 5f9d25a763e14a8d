#pragma once

#include <vector>

#include "author/editing/file_set.hpp"
#include "base/text.hpp"

namespace judge::author {

constexpr size_t kMostVersions = 200;

struct Version {
    Id number = 0;
    Timestamp time;
    std::string author;  // empty for the files as they were found
    Text words;
    FileHashes files;
};

// A problem's latest versions. Each file's content is kept once. The caller holds the lock.
class History {
public:
    explicit History(fs::path folder) : folder_(std::move(folder)) {}

    std::vector<Version> versions(size_t most = kMostVersions) const;  // the newest first
    // Returns the latest instead, if that has the same files.
    Version record(const FileSet& files, const std::string& author, const Text& words) const;
    void restore(const Version& version, const FileSet& files) const;

private:
    void drop_oldest() const;

    fs::path folder_;
};

}  // namespace judge::author
