#include "problem/unpacked.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "base/cache.hpp"
#include "base/error.hpp"
#include "base/staging.hpp"
#include "base/strings.hpp"
#include "intake/file_names.hpp"

namespace judge::problem {
namespace {

constexpr size_t kMostListedFiles = 100'000;

// A judge that was killed leaves its copies behind.
void remove_stale_copies(const fs::path& folder) {
    for (const fs::directory_entry& entry : list_folder(folder)) {
        std::error_code gone;
        const auto made = entry.last_write_time(gone);
        if (!gone && fs::file_time_type::clock::now() - made > std::chrono::days(7)) {
            fs::remove_all(entry, gone);
        }
    }
}

}  // namespace

Unpacked::Unpacked(const fs::path& folder_or_zip) : root_(folder_or_zip) {
    if (!fs::is_directory(folder_or_zip)) {
        *this = Unpacked(open_file(folder_or_zip, kMaxUnpackedSize), folder_or_zip.string());
    }
}

Unpacked::Unpacked(const Blob& zip, const std::string& name)
    : copy_(make_scratch_folder()), root_(*copy_) {
    unpack_files(zip, name, root_);
}

std::vector<std::string> Unpacked::files() const {
    std::vector<std::string> paths;
    for (auto entry = fs::recursive_directory_iterator(root_); entry != end(entry); ++entry) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (!entry->is_symlink() && entry->is_regular_file()) {
            paths.push_back(entry->path().lexically_relative(root_));
        }
        if (paths.size() > kMostListedFiles) {
            throw UserError(say("import.many_files", root_.string(), kMostListedFiles));
        }
    }
    std::ranges::sort(paths, natural_less);
    return paths;
}

std::shared_ptr<const fs::path> make_scratch_folder() {
    const fs::path cache = Cache::from_environment().folder();
    if (fs::create_directories(cache)) {
        fs::permissions(cache, fs::perms::owner_all);
    }
    remove_stale_copies(cache / "unpacked");
    std::shared_ptr<const fs::path> folder(new fs::path(cache / "unpacked" / random_token()),
                                           [](const fs::path* copy) {
                                               std::error_code ignored;
                                               fs::remove_all(*copy, ignored);
                                               delete copy;
                                           });
    fs::create_directories(*folder);
    fs::permissions(*folder, fs::perms::owner_all);
    return folder;
}

std::map<fs::path, std::string> unpack_files(const Blob& zip, const std::string& name,
                                             const fs::path& folder) {
    std::map<fs::path, std::string> links;
    const auto visit = [&](ZipEntry& entry) {
        if (!entry.stays_inside()) {
            throw UserError(say("package.zip_escapes", name, entry.name()));
        }
        if (entry.kind() == ZipEntry::Kind::kFolder || entry.name().starts_with("__MACOSX/")) {
            return;
        }
        const fs::path path = folder / entry.name();
        fs::create_directories(path.parent_path());
        if (entry.kind() == ZipEntry::Kind::kFile) {
            StagedFile file(path, 0777);
            file.append(entry.blob(kMaxUnpackedSize + 1));
            file.publish();
        } else {
            links[path] = entry.link_target();
        }
    };
    walk_zip(zip, name, {.max_unpacked = kMaxUnpackedSize}, visit);
    return links;
}

}  // namespace judge::problem
