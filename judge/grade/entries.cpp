#include "grade/entries.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "base/interrupt.hpp"
#include "base/strings.hpp"
#include "compile/source.hpp"

namespace judge {
namespace {

constexpr size_t kMaxClassEntries = 100'000;
constexpr Bytes kMaxClassZipSize = 4 * kGiB;  // packed, and unpacked
constexpr Bytes kMaxClassSourceSize = 256 * kMiB;
constexpr Bytes kMaxOwnZipSize = 64 * kMiB;
constexpr size_t kMaxOwnZipEntries = 2000;
constexpr Bytes kMaxOwnZipSourceSize = 2 * kMiB;

using FileKind = HandedFile::Kind;

// Not list_folder()'s wider rule: a student's name may start with any other character.
bool is_system_clutter(const fs::path& path) {
    return std::ranges::any_of(path, [](const fs::path& part) {
        const std::string& name = part.native();
        return (name.starts_with('.') && name != "." && name != "..") || name == "__MACOSX" ||
               name == "Thumbs.db" || name == "desktop.ini" || name == "CMakeFiles" ||
               name.ends_with(":Zone.Identifier");
    });
}

bool is_zip_name(const std::string& path) {
    return to_lower(path).ends_with(".zip");
}

// Without "./" at the start or "/" at the end.
std::string bare_path(const std::string& path) {
    const fs::path normal = fs::path(path).lexically_normal();
    return normal.has_filename() ? normal.string() : normal.parent_path().string();
}

class Lister {
public:
    Lister(const Languages& languages, std::string name)
        : languages_(languages), name_(std::move(name)) {}

    void add_folder(const fs::path& folder, const std::string& prefix, const fs::path& leave_out) {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            throw_if_interrupted();
            const std::string path = prefix + entry.path().filename().string();
            std::error_code missing;
            if (is_system_clutter(path) || fs::equivalent(entry, leave_out, missing)) {
                add({path, FileKind::kClutter});
                continue;
            }
            try {
                add_from_disk(entry, path, leave_out);
            } catch (const fs::filesystem_error& error) {
                add_fault(path, say("file.unreadable", path, error.code().message()));
            }
        }
    }

    void add_class_zip(const Blob& zip, const std::string& encoding) {
        const ZipOptions options{kMaxClassEntries, kMaxClassZipSize, encoding,
                                 /*visits_overlong_names=*/true};
        walk_zip(zip, name_, options, [&](ZipEntry& entry) {
            HandedFile file = from_zip(entry, "");
            if (file.kind != FileKind::kOther || !is_zip_name(file.path)) {
                return add(std::move(file));
            }
            try {
                add_own_zip(entry.blob(kMaxOwnZipSize + 1), file.path);
            } catch (const DamagedEntry& error) {
                add_fault(file.path, error.text());
            }
        });
    }

    std::vector<HandedFile> finish() {
        std::ranges::stable_sort(files_, natural_less, &HandedFile::path);
        return std::move(files_);
    }

private:
    void add(HandedFile file) {
        if (files_.size() >= kMaxClassEntries) {
            throw UserError(say("zip.too_many", name_, kMaxClassEntries));
        }
        source_size_ += file.text.size();
        if (source_size_ > kMaxClassSourceSize) {
            throw UserError(say("intake.too_much", name_, format_size(kMaxClassSourceSize)));
        }
        files_.push_back(std::move(file));
    }

    void add_fault(const std::string& path, const Text& fault) {
        add({.path = path, .kind = FileKind::kSource, .fault = fault});
    }

    void add_from_disk(const fs::directory_entry& entry, const std::string& path,
                       const fs::path& leave_out) {
        const fs::file_status status = entry.symlink_status();
        if (fs::is_directory(status)) {
            add({path, FileKind::kFolder});
            return add_folder(entry, path + "/", leave_out);
        }
        if (!fs::is_regular_file(status)) {
            return add_fault(path, say("intake.link", path));
        }
        if (!is_zip_name(path) && languages_.of_file(path) == nullptr) {
            return add({path});
        }
        Blob content;
        try {
            content = open_file(entry, std::numeric_limits<Bytes>::max());
        } catch (const UserError& error) {
            return add_fault(path, error.text());
        }
        if (is_zip_name(path)) {
            return add_own_zip(content, path);
        }
        add({path, FileKind::kSource, content.text(kMaxSourceSize + 1)});
    }

    HandedFile from_zip(ZipEntry& entry, const std::string& prefix) const {
        if (!entry.stays_inside()) {
            // Its slashes go, so that it passes for nobody's folder.
            return {.path = prefix + "(" + replace_all(entry.name(), "/", "_") + ")",
                    .kind = FileKind::kSource,
                    .fault = say("intake.bad_path", entry.name())};
        }
        const std::string path = prefix + bare_path(entry.name());
        if (is_system_clutter(path) || bare_path(entry.name()) == ".") {
            return {path, FileKind::kClutter};
        }
        if (!entry.fault().empty()) {
            return {path, FileKind::kSource, "", entry.fault()};
        }
        if (entry.kind() == ZipEntry::Kind::kFolder) {
            return {path, FileKind::kFolder};
        }
        if (entry.kind() == ZipEntry::Kind::kOther) {
            return {path, FileKind::kSource, "", say("intake.link", path)};
        }
        if (languages_.of_file(path) == nullptr) {
            return {path};
        }
        try {
            return {path, FileKind::kSource, entry.text(kMaxSourceSize + 1)};
        } catch (const DamagedEntry& error) {
            return {path, FileKind::kSource, "", error.text()};
        }
    }

    // Whatever is wrong with it concerns its student alone. A zip inside it stays shut.
    void add_own_zip(const Blob& zip, const std::string& path) {
        if (zip.size() > kMaxOwnZipSize) {
            return add_fault(path, say("file.too_big", path, format_size(kMaxOwnZipSize)));
        }
        std::vector<HandedFile> inside{{path, FileKind::kFolder}};
        try {
            walk_zip(zip, path, {kMaxOwnZipEntries, kMaxOwnZipSourceSize},
                     [&](ZipEntry& entry) { inside.push_back(from_zip(entry, path + "/")); });
        } catch (const UserError& error) {
            return add_fault(path, error.text());
        }
        for (HandedFile& file : inside) {
            add(std::move(file));
        }
    }

    const Languages& languages_;
    std::string name_;
    std::vector<HandedFile> files_;
    Bytes source_size_ = 0;
};

}  // namespace

std::vector<HandedFile> list_handed_files(const fs::path& folder_or_zip, const Languages& languages,
                                          const ListingOptions& options) try {
    Lister lister(languages, folder_or_zip.string());
    if (fs::is_directory(folder_or_zip)) {
        lister.add_folder(folder_or_zip, "", options.leave_out);
    } else {
        lister.add_class_zip(open_file(folder_or_zip, kMaxClassZipSize), options.zip_encoding);
    }
    return lister.finish();
} catch (const fs::filesystem_error& error) {
    throw UserError(say("file.unreadable", folder_or_zip.string(), error.code().message()));
}

}  // namespace judge
