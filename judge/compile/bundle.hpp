#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/cache.hpp"

namespace judge::compile {

// Files and a few words about them, cached together: all of it comes back, or none.
struct Bundle {
    std::vector<std::string> notes;
    std::vector<NamedBlob> files;
};

std::optional<Bundle> load_bundle(const Cache& cache, const Digest& key);
void store_bundle(const Cache& cache, const Digest& key, const Bundle& bundle);

}  // namespace judge::compile
