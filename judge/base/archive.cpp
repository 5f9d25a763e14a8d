#include "base/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>

#include "base/interrupt.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

constexpr size_t kZipBlockSize = 64 * kKiB;
constexpr size_t kMaxZipNameSize = 1024;
constexpr size_t kMaxZipNameParts = 32;

// libarchive converts names to the thread's locale, and loses those that it cannot.
class Utf8Locale {
public:
    Utf8Locale() : utf8_(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)) {
        checked(utf8_ == nullptr ? -1 : 0, "load the locale C.UTF-8");
        previous_ = ::uselocale(utf8_);
    }
    Utf8Locale(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        ::uselocale(previous_);
        ::freelocale(utf8_);
    }

private:
    locale_t utf8_;
    locale_t previous_ = nullptr;
};

std::string_view complaint_of(::archive* reader) {
    const char* words = archive_error_string(reader);
    return trim(words != nullptr ? words : "?");
}

ZipEntry::Kind kind_of(archive_entry* header) {
    const auto type = archive_entry_filetype(header);
    return S_ISREG(type)   ? ZipEntry::Kind::kFile
           : S_ISDIR(type) ? ZipEntry::Kind::kFolder
                           : ZipEntry::Kind::kOther;
}

// As much of it as the limits allow.
std::string_view allowed_part_of(std::string_view name) {
    name = name.substr(0, kMaxZipNameSize);
    for (size_t at = 0, parts = 1; at + 1 < name.size(); ++at) {
        if (name[at] == '/' && ++parts > kMaxZipNameParts) {
            return name.substr(0, at);
        }
    }
    return name;
}

void open_zip(::archive* reader, const Blob& zip, const std::string& name,
              const std::string& encoding) {
    // The streaming reader would take a download that was cut short for a smaller zip.
    archive_read_support_format_zip_seekable(reader);
    if (!encoding.empty() &&
        archive_read_set_format_option(reader, "zip", "hdrcharset", encoding.c_str()) != 0) {
        throw UserError(say("encoding.unknown", encoding));
    }
    // Opened anew, so that the Blob's own offset stays as it is.
    if (archive_read_open_filename(reader, path_of_fd(zip.fd()).c_str(), kZipBlockSize) != 0) {
        throw UserError(say("zip.unreadable", name, complaint_of(reader)));
    }
}

}  // namespace

bool ZipEntry::stays_inside() const {
    return !name_.empty() && !name_.starts_with('/') && !contains("/" + name_ + "/", "/../");
}

Bytes ZipEntry::read(Bytes at_most, const std::function<void(std::string_view)>& take) {
    std::string buffer(kZipBlockSize, '\0');
    Bytes size = 0;
    while (size < at_most) {
        throw_if_interrupted();
        const auto count = archive_read_data(reader_, buffer.data(),
                                             std::min<Bytes>(buffer.size(), at_most - size));
        if (count < 0) {
            throw DamagedEntry(say("zip.damaged_entry", name_, complaint_of(reader_)));
        }
        if (count == 0) {
            break;
        }
        size += static_cast<Bytes>(count);
        unpacked_ += static_cast<Bytes>(count);
        if (unpacked_ > limit_) {
            throw UserError(say("zip.too_big", zip_name_, format_size(limit_)));
        }
        take({buffer.data(), static_cast<size_t>(count)});
    }
    return size;
}

std::string ZipEntry::text(Bytes at_most) {
    std::string bytes;
    read(at_most, [&](std::string_view chunk) { bytes += chunk; });
    return bytes;
}

Blob ZipEntry::blob(Bytes at_most) {
    UniqueFd file = make_memory_file();
    const Bytes size = read(at_most, [&](std::string_view chunk) { write_all(file.get(), chunk); });
    seal(file.get());
    return {std::move(file), size};
}

void walk_zip(const Blob& zip, const std::string& name, const ZipOptions& options,
              const std::function<void(ZipEntry&)>& visit) {
    const Utf8Locale locale;
    const std::unique_ptr<::archive, int (*)(::archive*)> reader(archive_read_new(),
                                                                 archive_read_free);
    open_zip(reader.get(), zip, name, options.name_encoding);
    ZipEntry entry(reader.get(), name, options.max_unpacked);
    for (size_t count = 1;; ++count) {
        throw_if_interrupted();
        archive_entry* header = nullptr;
        const int status = archive_read_next_header(reader.get(), &header);
        if (status == ARCHIVE_EOF) {
            return;
        }
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            throw UserError(say("zip.unreadable", name, complaint_of(reader.get())));
        }
        if (count > options.max_entries) {
            throw UserError(say("zip.too_many", name, options.max_entries));
        }
        const char* path = archive_entry_pathname(header);
        const std::string_view whole = path != nullptr ? path : "";
        entry.name_ = allowed_part_of(whole);
        entry.fault_ = {};
        if (entry.name_.size() < whole.size()) {
            entry.name_ += "…";
            entry.fault_ = say("zip.long_name", cut_to_width(printable_line(entry.name_), 60),
                               kMaxZipNameSize, kMaxZipNameParts);
            if (!options.visits_overlong_names) {
                throw UserError(name + ": " + entry.fault_);
            }
        }
        entry.kind_ = kind_of(header);
        const char* target = archive_entry_symlink(header);
        entry.link_target_ = target != nullptr ? target : "";
        visit(entry);
    }
}

}  // namespace judge
