#include "author/editing/history.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "problem/problem.hpp"

namespace judge::author {

std::vector<Version> History::versions(size_t most) const {
    const std::vector<fs::directory_entry> entries = list_folder(folder_ / "versions");
    std::vector<Version> all;
    for (auto entry = entries.rbegin(); entry != entries.rend() && all.size() < most; ++entry) {
        try {
            const Json kept = unpack_json(open_file(*entry, kGiB).text());
            all.push_back({kept.at("number"), Timestamp(kept.at("time").get<std::int64_t>() * 1ms),
                           kept.at("author"), kept.at("words"), kept.at("files")});
        } catch (const std::exception&) {
            // A power cut left it unfinished. The others still serve.
        }
    }
    return all;
}

Version History::record(const FileSet& files, const std::string& author, const Text& words) const {
    const std::vector<Version> latest = versions(1);
    Version version{latest.empty() ? 1 : latest.front().number + 1, time_now(), author, words,
                    files.hashes()};
    if (!latest.empty() && latest.front().files == version.files) {
        return latest.front();
    }
    fs::create_directories(folder_ / "contents");
    for (const auto& [name, hash] : version.files) {
        if (!fs::exists(folder_ / "contents" / hash)) {
            StagedFile content(folder_ / "contents" / hash);
            content.append(files.open(name));
            content.publish();
        }
    }
    write_file(folder_ / "versions" / std::to_string(version.number),
               pack_json({{"schema", 1},
                          {"number", version.number},
                          {"time", version.time.time_since_epoch().count()},
                          {"author", author},
                          {"words", words},
                          {"files", version.files}}));
    drop_oldest();
    return version;
}

void History::drop_oldest() const {
    const std::vector<fs::directory_entry> entries = list_folder(folder_ / "versions");
    // Several at once, since all the others must be read for it.
    if (entries.size() < kMostVersions + kMostVersions / 10) {
        return;
    }
    std::for_each(entries.begin(), entries.end() - kMostVersions,
                  [](const fs::directory_entry& entry) { fs::remove(entry); });
    std::set<Digest> used;
    for (const Version& version : versions()) {
        for (const auto& [name, hash] : version.files) {
            used.insert(hash);
        }
    }
    for (const fs::directory_entry& entry : list_folder(folder_ / "contents")) {
        if (!used.contains(entry.path().filename())) {
            fs::remove(entry);
        }
    }
}

void History::restore(const Version& version, const FileSet& files) const {
    const std::set<std::string> names = differing_names(version.files, files.hashes());
    for (const std::string& name : names) {
        if (!version.files.contains(name)) {
            files.remove(name);
        }
    }
    for (const std::string& name : names) {
        if (version.files.contains(name)) {
            files.put(name, open_file(folder_ / "contents" / version.files.at(name),
                                      problem::kMaxTestFileSize));
        }
    }
}

}  // namespace judge::author
