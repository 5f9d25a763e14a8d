#pragma once

#include <map>
#include <memory>

#include "base/files.hpp"

namespace judge::problem {

constexpr Bytes kMaxUnpackedSize = 4 * kGiB;

// A folder as it is, or a zip's content in a temporary one. Its faults are UserErrors.
class Unpacked {
public:
    explicit Unpacked(const fs::path& folder_or_zip);
    Unpacked(const Blob& zip, const std::string& name);

    const fs::path& root() const { return root_; }
    // The plain files at any depth, relative to the root, in natural order. Links, and names that
    // start with a dot, are left out.
    std::vector<std::string> files() const;

private:
    std::shared_ptr<const fs::path> copy_;
    fs::path root_;
};

// In the cache's folder, which is secret from programs. It goes with its last pointer.
std::shared_ptr<const fs::path> make_scratch_folder();

// Returns the links, which it does not make, with their targets.
std::map<fs::path, std::string> unpack_files(const Blob& zip, const std::string& name,
                                             const fs::path& folder);

}  // namespace judge::problem
