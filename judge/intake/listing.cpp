#include "intake/listing.hpp"

#include <algorithm>
#include <set>

#include "base/archive.hpp"
#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/strings.hpp"
#include "compile/source.hpp"
#include "intake/file_names.hpp"

namespace judge::intake {
namespace {

struct ListingLimits {
    size_t entries;  // clutter aside
    Bytes zip_size;
    Bytes text;
    ZipOptions zip;
};

// A project with its virtual environment or its .vs/ is large, though little of it is read.
const ListingLimits kOwnLimits{5000, 256 * kMiB, 32 * kMiB, {50'000, 32 * kMiB}};
const ListingLimits kClassLimits{100'000, 4 * kGiB, 256 * kMiB, {1'000'000, 4 * kGiB}};

using FileKind = FoundFile::Kind;
// Each call gives the next bytes, up to so many.
using ReadOn = std::function<std::string(Bytes)>;

// Without "./" at the start or "/" at the end.
std::string bare_path(const std::string& path) {
    const fs::path normal = fs::path(path).lexically_normal();
    return normal.has_filename() ? normal.string() : normal.parent_path().string();
}

class Lister {
public:
    Lister(const Languages& languages, const ListingOptions& options, const ListingLimits& limits,
           std::string name)
        : languages_(languages), options_(options), limits_(limits), name_(std::move(name)) {}

    void add_folder(const fs::path& folder, const std::string& prefix) {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            throw_if_interrupted();
            const std::string path = prefix + entry.path().filename().string();
            std::error_code missing;
            if (clutter_in(entry.path().filename()) ||
                fs::equivalent(entry, options_.leave_out, missing)) {
                add({path, FileKind::kClutter});
                continue;
            }
            try {
                add_from_disk(entry, path);
            } catch (const fs::filesystem_error& error) {
                add_fault(path, say("file.unreadable", path, error.code().message()));
            }
        }
    }

    // Of the zips within, only a class download's are opened.
    void add_zip(const Blob& zip, const std::string& prefix) {
        if (zip.size() > limits_.zip_size) {
            throw UserError(say("file.too_big", name_, format_size(limits_.zip_size)));
        }
        ZipOptions options = limits_.zip;
        options.name_encoding = is_class() ? options_.download_encoding : options_.encoding;
        options.visits_overlong_names = true;  // it may be clutter, or somebody else's
        walk_zip(zip, name_, options, [&](ZipEntry& entry) {
            const std::string path = prefix + bare_path(entry.name());
            if (!entry.stays_inside()) {
                // Its slashes go, so that it passes for nobody's folder.
                add_fault(prefix + "(" + replace_all(entry.name(), "/", "_") + ")",
                          say("intake.bad_path", entry.name()));
            } else if (bare_path(entry.name()) != ".") {
                add_from_zip(entry, path);
            }
        });
    }

    void add_file(const std::string& path, const Blob& content) {
        if (is_zip_name(path) && !options_.is_problems) {
            return add_own_zip(content, path);
        }
        add(read(path, [&, offset = Bytes(0)](Bytes size) mutable {
            std::string bytes(std::min(size, content.size() - offset), '\0');
            offset += content.read_at(offset, bytes).size();
            return bytes;
        }));
    }

    FoundFiles finish() {
        std::ranges::stable_sort(files_, natural_less, &FoundFile::path);
        return std::move(files_);
    }

private:
    bool is_class() const { return &limits_ == &kClassLimits; }

    void add(FoundFile file) {
        if (files_.size() >= limits_.entries) {
            throw UserError(say("zip.too_many", name_, limits_.entries));
        }
        text_size_ += file.bytes ? file.bytes->size() : 0;
        if (text_size_ > limits_.text) {
            throw UserError(say("intake.too_much", name_, format_size(limits_.text)));
        }
        files_.push_back(std::move(file));
    }

    void add_fault(const std::string& path, const Text& fault) {
        add({.path = path, .kind = FileKind::kSource, .fault = fault});
    }

    FoundFile read(const std::string& path, const ReadOn& read_on) const {
        const bool is_source = languages_.of_file(path) != nullptr;
        const Bytes limit = options_.is_problems || is_header(path) ? compile::kMaxProgramFileSize
                                                                    : compile::kMaxSourceSize;
        FoundFile file{path, is_source || (options_.counts_headers && is_header(path))
                                 ? FileKind::kSource
                                 : FileKind::kOther};
        const bool is_wanted = is_source || is_header(path) || options_.is_problems;
        if (!is_wanted && is_test_data(path)) {
            return file;
        }
        std::string bytes = read_on(kKiB);
        if (!is_wanted && bytes.find('\0') != std::string::npos) {
            return file;
        }
        bytes += read_on(limit + 1 - bytes.size());
        if (bytes.size() > limit) {
            file.fault =
                say("file.too_big", fs::path(path).filename().string(), format_size(limit));
        } else {
            file.bytes = std::move(bytes);
        }
        return file;
    }

    bool may_follow(const fs::directory_entry& link) const {
        if (options_.links_within.empty() || !link.exists()) {
            return false;
        }
        const fs::path target = fs::canonical(link);
        return is_within(target, fs::canonical(options_.links_within)) &&
               !is_within(fs::canonical(link.path().parent_path()), target);
    }

    void add_from_disk(const fs::directory_entry& entry, const std::string& path) {
        if ((entry.is_symlink() && !may_follow(entry)) || entry.is_other()) {
            return add_fault(path, say("intake.link", path));
        }
        if (entry.is_directory()) {
            add({path, FileKind::kFolder});
            return add_folder(entry, path + "/");
        }
        Blob content;
        try {
            content = open_file(entry, std::numeric_limits<Bytes>::max());
        } catch (const UserError& error) {
            return add_fault(path, error.text());
        }
        add_file(path, content);
    }

    void add_from_zip(ZipEntry& entry, const std::string& path) try {
        if (const std::optional<std::string> clutter = clutter_in(path)) {
            if (clutter_.insert(*clutter).second) {
                add({*clutter, FileKind::kClutter});
            }
        } else if (!entry.fault().empty()) {
            add_fault(path, entry.fault());
        } else if (entry.kind() == ZipEntry::Kind::kFolder) {
            add({path, FileKind::kFolder});
        } else if (entry.kind() == ZipEntry::Kind::kOther) {
            add_fault(path, say("intake.link", path));
        } else if (is_zip_name(path) && is_class()) {
            add_own_zip(entry.blob(kOwnLimits.zip_size + 1), path);
        } else {
            add(read(path, [&](Bytes size) { return entry.text(size); }));
        }
    } catch (const DamagedEntry& error) {
        add_fault(path, error.text());
    }

    // Whatever is wrong with it concerns its owner alone.
    void add_own_zip(const Blob& zip, const std::string& path) {
        Lister inside(languages_, options_, kOwnLimits, path);
        try {
            inside.add_zip(zip, path + "/");
        } catch (const UserError& error) {
            return add_fault(path, error.text());
        }
        add({path, FileKind::kFolder});
        for (FoundFile& file : inside.files_) {
            add(std::move(file));
        }
    }

    const Languages& languages_;
    const ListingOptions& options_;
    const ListingLimits& limits_;
    std::string name_;
    FoundFiles files_;
    std::set<std::string> clutter_;
    Bytes text_size_ = 0;
};

FoundFiles list_path(const fs::path& path, const Languages& languages,
                     const ListingOptions& options, const ListingLimits& limits) try {
    Lister lister(languages, options, limits, path.string());
    if (fs::is_directory(path)) {
        lister.add_folder(path, "");
    } else {
        lister.add_zip(open_file(path, limits.zip_size), "");
    }
    return lister.finish();
} catch (const fs::filesystem_error& error) {
    throw UserError(say("file.unreadable", path.string(), error.code().message()));
}

}  // namespace

bool is_zip_name(std::string_view path) {
    return to_lower(path).ends_with(".zip");
}

FoundFiles list_work(const fs::path& folder_or_zip, const Languages& languages,
                     const ListingOptions& options) {
    return list_path(folder_or_zip, languages, options, kOwnLimits);
}

FoundFiles list_uploads(const std::vector<SubmittedFile>& uploads, const Languages& languages,
                        const ListingOptions& options) {
    Lister lister(languages, options, kOwnLimits, uploads.empty() ? "" : uploads.front().name);
    for (const SubmittedFile& upload : uploads) {
        if (!clutter_in(upload.name)) {
            lister.add_file(upload.name, Blob::of(upload.bytes));
        }
    }
    return lister.finish();
}

FoundFiles list_download(const fs::path& folder_or_zip, const Languages& languages,
                         const ListingOptions& options) {
    return list_path(folder_or_zip, languages, options, kClassLimits);
}

}  // namespace judge::intake
