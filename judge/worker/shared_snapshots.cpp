#include "worker/shared_snapshots.hpp"

#include <fstream>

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
    ZipWriter zip(*scratch / "zip");
    zip.add_folder("", folder, [](const fs::path&) { return true; });
    zip.publish();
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
    problem::unpack_files(zip, hash, staging);
    std::error_code other_was_first;
    fs::rename(staging, folder, other_was_first);
    fs::remove_all(staging);
}

}  // namespace judge::worker
