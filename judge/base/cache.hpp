#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/hash.hpp"

namespace judge {

// Values on disk under the hash of all that they depend on. It only ever saves time: a damaged
// entry reads as absent, and a failure to write is ignored. Any number of judges may share it.
class Cache {
public:
    Cache(fs::path folder, Bytes size_limit);
    // $JUDGE_CACHE_DIR, else the XDG cache folder; $JUDGE_CACHE_MIB, else 2 GiB.
    static Cache from_environment();

    // `kind` names a subfolder, such as "programs".
    std::optional<Blob> get(std::string_view kind, const Digest& key) const;
    std::optional<std::string> get_text(std::string_view kind, const Digest& key) const;
    void put(std::string_view kind, const Digest& key, const Blob& content) const;
    void put_text(std::string_view kind, const Digest& key, std::string_view content) const;

    struct Usage {
        size_t entries = 0;
        Bytes size = 0;
    };
    std::map<std::string, Usage> usage_by_kind() const;
    Usage total_usage() const;
    // Removes the entries that were used least recently, until the rest fit in `size`.
    void shrink_to(Bytes size) const;

    const fs::path& folder() const { return folder_; }
    Bytes size_limit() const { return size_limit_; }

private:
    fs::path folder_;
    Bytes size_limit_;
};

}  // namespace judge
