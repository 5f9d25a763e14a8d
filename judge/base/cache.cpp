#include "base/cache.hpp"

#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <ctime>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/staging.hpp"

namespace judge {
namespace {

constexpr Bytes kDefaultCacheSize = 2 * kGiB;
constexpr Bytes kDiskBlock = 4 * kKiB;
constexpr size_t kChecksumSize = sizeof(XXH128_canonical_t);
constexpr std::time_t kUseStampSeconds = 600;

// An entry is its content and then this. It is there to catch damage, not forgery: only the
// judge's own user can write to the cache.
std::string checksum_of(const Digest& key, const Blob& content) {
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                         XXH3_freeState);
    XXH3_128bits_reset(state.get());
    const auto add = [&](std::string_view bytes) {
        XXH3_128bits_update(state.get(), bytes.data(), bytes.size());
    };
    add(key);
    content.for_each_chunk(add);
    XXH128_canonical_t checksum;
    XXH128_canonicalFromHash(&checksum, XXH3_128bits_digest(state.get()));
    return {reinterpret_cast<const char*>(checksum.digest), kChecksumSize};
}

struct CacheEntry {
    fs::path path;
    Bytes size;
    std::time_t last_used;
};

// Lists only what the cache itself writes, in case $JUDGE_CACHE_DIR holds other files too. On
// the way, it clears what killed judges were writing.
std::vector<CacheEntry> entries_in(const fs::path& folder) {
    std::vector<CacheEntry> entries;
    std::error_code ignored;
    for (const auto& kind : fs::directory_iterator(folder, ignored)) {
        for (const auto& file : fs::directory_iterator(kind, ignored)) {
            const std::string name = file.path().filename().string();
            struct stat status {};
            remove_if_abandoned(file.path());
            if (name.ends_with(".entry") && ::lstat(file.path().c_str(), &status) == 0) {
                const Bytes size = std::max(static_cast<Bytes>(status.st_size), kDiskBlock);
                entries.push_back({file.path(), size, status.st_mtime});
            }
        }
    }
    return entries;
}

fs::path entry_path(const fs::path& folder, std::string_view kind, const Digest& key) {
    return folder / kind / (key + ".entry");
}

fs::path default_cache_folder() {
    if (const auto chosen = environment_variable("JUDGE_CACHE_DIR"); !chosen.empty()) {
        return fs::absolute(chosen);
    }
    if (const fs::path base = environment_variable("XDG_CACHE_HOME"); base.is_absolute()) {
        return base / "judge";
    }
    return fs::path("/") / environment_variable("HOME") / ".cache/judge";
}

}  // namespace

Cache::Cache(fs::path folder, Bytes size_limit)
    : folder_(std::move(folder)), size_limit_(size_limit) {}

Cache Cache::from_environment() {
    const std::string text = environment_variable("JUDGE_CACHE_MIB");
    std::uint32_t mebibytes = kDefaultCacheSize / kMiB;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, mebibytes);
    if (!text.empty() && (parsed.ec != std::errc() || parsed.ptr != end)) {
        throw UserError("JUDGE_CACHE_MIB must be a whole number of MiB");
    }
    return {default_cache_folder(), mebibytes * kMiB};
}

std::optional<Blob> Cache::get(std::string_view kind, const Digest& key) const try {
    UniqueFd file(::open(entry_path(folder_, kind, key).c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0 ||
        static_cast<Bytes>(status.st_size) < kChecksumSize) {
        return std::nullopt;
    }
    const Blob content(std::move(file), static_cast<Bytes>(status.st_size) - kChecksumSize);
    std::string stored(kChecksumSize, '\0');
    checked(::pread(content.fd(), stored.data(), kChecksumSize, static_cast<off_t>(content.size())),
            "read the cache");
    if (stored != checksum_of(key, content)) {
        return std::nullopt;
    }
    if (std::time(nullptr) - status.st_mtime > kUseStampSeconds) {
        ::futimens(content.fd(), nullptr);
    }
    return content;
} catch (const std::runtime_error&) {
    return std::nullopt;
}

std::optional<std::string> Cache::get_text(std::string_view kind, const Digest& key) const {
    const auto content = get(kind, key);
    return content ? std::optional(content->text()) : std::nullopt;
}

void Cache::put(std::string_view kind, const Digest& key, const Blob& content) const try {
    // Private, as it holds the answers of hidden tests.
    if (fs::create_directories(folder_)) {
        fs::permissions(folder_, fs::perms::owner_all);
    }
    StagedFile file(entry_path(folder_, kind, key));
    file.append(content);
    file.append(checksum_of(key, content));
    // A sandboxed compiler may be handed the open file, as another user or as this one.
    checked(::fchmod(file.fd(), 0444), "write the cache");
    file.publish();

    // Keys are random, so this measures the cache about once per 64th of its limit written,
    // with no counter for several judges to share.
    const Bytes interval = std::max<Bytes>(size_limit_ / 64, 1);
    if (XXH3_64bits(key.data(), key.size()) % interval < std::max(content.size(), kDiskBlock)) {
        shrink_to(size_limit_ - size_limit_ / 10);
    }
} catch (const std::runtime_error&) {
    // Full or read-only: the value is worked out again next time.
}

void Cache::put_text(std::string_view kind, const Digest& key, std::string_view content) const try {
    put(kind, key, Blob::of(content));
} catch (const std::system_error&) {
    // No room even for the copy in memory.
}

std::map<std::string, Cache::Usage> Cache::usage_by_kind() const {
    std::map<std::string, Usage> usage;
    for (const CacheEntry& entry : entries_in(folder_)) {
        Usage& kind = usage[entry.path.parent_path().filename().string()];
        ++kind.entries;
        kind.size += entry.size;
    }
    return usage;
}

Cache::Usage Cache::total_usage() const {
    Usage total;
    for (const auto& [kind, usage] : usage_by_kind()) {
        total = {total.entries + usage.entries, total.size + usage.size};
    }
    return total;
}

void Cache::shrink_to(Bytes size) const {
    std::vector<CacheEntry> entries = entries_in(folder_);
    std::sort(entries.begin(), entries.end(),
              [](const CacheEntry& a, const CacheEntry& b) { return a.last_used > b.last_used; });
    Bytes total = 0;
    for (const CacheEntry& entry : entries) {
        if ((total += entry.size) > size) {
            ::unlink(entry.path.c_str());
        }
    }
}

}  // namespace judge
