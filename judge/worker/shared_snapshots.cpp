#include "worker/shared_snapshots.hpp"

#include <fmt/format.h>

#include <fstream>

#include "base/archive.hpp"
#include "base/strings.hpp"
#include "base/zip_writer.hpp"
#include "problem/unpacked.hpp"

namespace judge::worker {
namespace {

constexpr Bytes kSnapshotPart = 8 * kMiB;

std::string parts_of(const Digest& hash) {
    return "passing/snapshot/" + hash + "/";
}

std::optional<PublishedSnapshot> snapshot_under(Store& store, const std::string& key) {
    const std::vector<std::string> words = split_words(store.get(key).value_or(""));
    return words.size() == 2 ? std::optional(PublishedSnapshot{words[0], words[1]}) : std::nullopt;
}

// A zip's reader takes only UTF-8 for a name, and normalizes it. A test's file must keep its bytes.
std::string name_in_zip(std::string_view path) {
    std::string name;
    for (const char c : path) {
        name += c >= ' ' && c <= '~' && c != '%' && c != '\\'
                    ? std::string(1, c)
                    : fmt::format("%={:02x}", static_cast<unsigned char>(c));
    }
    return name;
}

std::string path_from_zip(std::string_view name) {
    constexpr size_t kEscapeSize = 4;
    std::string path;
    while (!name.empty()) {
        const bool is_escape = name.starts_with("%=") && name.size() >= kEscapeSize;
        path += is_escape
                    ? static_cast<char>(std::stoi(std::string(name.substr(2, 2)), nullptr, 16))
                    : name.front();
        name.remove_prefix(is_escape ? kEscapeSize : 1);
    }
    return path;
}

void pack_snapshot(const fs::path& folder, const fs::path& target) {
    ZipWriter zip(target);
    for (const fs::path& path : std::set<fs::path>(fs::recursive_directory_iterator(folder), {})) {
        if (std::error_code unusable; fs::is_regular_file(path, unusable)) {
            zip.add(name_in_zip(path.lexically_relative(folder).native()),
                    open_file(path, problem::kMaxUnpackedSize));
        }
    }
    zip.publish();
}

void unpack_snapshot(const Blob& zip, const Digest& hash, const fs::path& folder) {
    walk_zip(zip, hash, {.max_unpacked = problem::kMaxUnpackedSize}, [&](ZipEntry& entry) {
        const fs::path path = (folder / path_from_zip(entry.name())).lexically_normal();
        if (!is_within(path, folder.lexically_normal())) {
            throw JudgeError(say("worker.damaged_revision", hash));
        }
        if (entry.kind() == ZipEntry::Kind::kFile) {
            fs::create_directories(path.parent_path());
            StagedFile file(path, 0777);
            file.append(entry.blob(problem::kMaxUnpackedSize + 1));
            file.publish();
        }
    });
}

}  // namespace

std::optional<PublishedSnapshot> published_snapshot(Store& store, const std::string& problem) {
    return snapshot_under(store, "passing/served/" + problem);
}

std::optional<PublishedSnapshot> retired_snapshot(Store& store, const std::string& problem) {
    return snapshot_under(store, "passing/retired/" + problem);
}

void retire_snapshot(Store& store, const std::string& problem) {
    if (const std::optional<PublishedSnapshot> last = published_snapshot(store, problem)) {
        store.put("passing/retired/" + problem, last->stamp + " " + last->hash, time_now() + 1h);
        store.put("passing/served/" + problem, "", Timestamp());
        store.expire_under(parts_of(last->hash), time_now() + 1h);
    }
}

void publish_snapshot(Store& store, const std::string& problem, const fs::path& folder) {
    const std::optional<PublishedSnapshot> before = published_snapshot(store, problem);
    if (before && before->stamp == folder.filename()) {
        return;
    }
    const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
    pack_snapshot(folder, *scratch / "zip");
    const Digest hash = hash_of(open_file(*scratch / "zip", problem::kMaxUnpackedSize));
    std::ifstream file(*scratch / "zip", std::ios::binary);
    std::string part(kSnapshotPart, '\0');
    for (size_t number = 0; file.read(part.data(), std::ssize(part)).gcount() > 0; ++number) {
        store.put(parts_of(hash) + std::to_string(number),
                  std::string_view(part).substr(0, static_cast<size_t>(file.gcount())));
    }
    store.put("passing/served/" + problem, folder.filename().string() + " " + hash);
    if (before && before->hash != hash) {
        store.expire_under(parts_of(before->hash), time_now() + 1h);  // a worker may be fetching it
    }
}

void fetch_snapshot(Store& store, const Digest& hash, const fs::path& folder) {
    if (fs::exists(folder)) {
        return;
    }
    const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
    StagedFile file(*scratch / "zip");
    for (size_t number = 0;
         const std::optional<std::string> part = store.get(parts_of(hash) + std::to_string(number));
         ++number) {
        file.append(*part);
    }
    file.publish();
    const Blob zip = open_file(*scratch / "zip", problem::kMaxUnpackedSize);
    if (hash_of(zip) != hash) {
        throw JudgeError(say("worker.damaged_revision", hash));
    }
    const fs::path staging = folder.parent_path() / ("." + random_token());
    unpack_snapshot(zip, hash, staging);
    std::error_code other_was_first;
    fs::rename(staging, folder, other_was_first);
    fs::remove_all(staging);
}

}  // namespace judge::worker
