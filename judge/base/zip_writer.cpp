#include "base/zip_writer.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace judge {
namespace {

void require_success(archive* handle, la_ssize_t result, const std::string& step = "unpack") {
    if (result >= 0) {
        return;
    }
    if (archive_errno(handle) > 0) {
        throw std::system_error(archive_errno(handle), std::generic_category(), step);
    }
    const char* reason = archive_error_string(handle);
    throw std::runtime_error(step + ": " + (reason != nullptr ? reason : "an archive is damaged"));
}

// libarchive marks a name as UTF-8 only if the thread's locale is.
int write_header_in_utf8(archive* zip, archive_entry* entry) {
    static const auto utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const auto before = ::uselocale(utf8);
    const int result = archive_write_header(zip, entry);
    ::uselocale(before);
    return result;
}

}  // namespace

ZipWriter::ZipWriter(const fs::path& target, mode_t mode)
    : step_("write " + target.string()),
      withheld_((mode & 0077U) == 0 ? 0077 : 0),
      file_(target, mode),
      zip_(archive_write_new(), archive_write_free) {
    archive* zip = zip_.get();
    require_success(zip, archive_write_set_format_zip(zip), step_);
    require_success(zip, archive_write_set_options(zip, "zip:compression-level=1"), step_);
    require_success(zip, archive_write_open_fd(zip, file_.fd()), step_);
}

void ZipWriter::start_entry(const std::string& name, mode_t mode, Bytes size) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), mode & ~withheld_);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(size));
    require_success(zip_.get(), write_header_in_utf8(zip_.get(), entry.get()), step_);
}

void ZipWriter::add(const std::string& name, const Blob& content, Mode mode) {
    if (!names_.insert(name).second) {
        return;
    }
    // DOMjudge finds a solution of several files by its folder's entry.
    for (size_t slash = 0; (slash = name.find('/', slash + 1)) != std::string::npos;) {
        if (const std::string folder = name.substr(0, slash + 1); folders_.insert(folder).second) {
            start_entry(folder, S_IFDIR | 0755, 0);
        }
    }
    start_entry(name, S_IFREG | static_cast<mode_t>(mode), content.size());
    archive* zip = zip_.get();
    content.for_each_chunk([&](std::string_view chunk) {
        throw_if_interrupted();
        require_success(zip, archive_write_data(zip, chunk.data(), chunk.size()), step_);
    });
}

void ZipWriter::add_text(const std::string& name, std::string_view text, Mode mode) {
    add(name, Blob::of(text), mode);
}

void ZipWriter::add_file(const std::string& name, const fs::path& file, Mode mode) {
    try {
        add(name, open_file(file, kGiB), mode);
    } catch (const UserError& error) {
        throw JudgeError(error.text());
    }
}

void ZipWriter::add_folder(const std::string& prefix, const fs::path& folder,
                           const std::function<bool(const fs::path&)>& takes) {
    for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(folder), {})) {
        const std::string name = prefix + path.filename().string();
        std::error_code dangling;
        const fs::file_status status = fs::status(path, dangling);
        if (fs::is_directory(status) && takes(path) &&
            !is_within(fs::canonical(folder), fs::canonical(path))) {
            add_folder(name + "/", path, takes);
        } else if (fs::is_regular_file(status) && takes(path)) {
            const bool runs = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
            add(name, open_file(path, std::numeric_limits<Bytes>::max() / 2),
                runs ? Mode::kExecutable : Mode::kPlain);
        }
    }
}

void ZipWriter::publish() {
    require_success(zip_.get(), archive_write_close(zip_.get()), step_);
    file_.publish();
}

FileTexts unpack_built_in(std::string_view tar_xz) {
    const std::unique_ptr<archive, int (*)(archive*)> owner(archive_read_new(), archive_read_free);
    archive* tar = owner.get();
    require_success(tar, archive_read_support_filter_xz(tar));
    require_success(tar, archive_read_support_format_tar(tar));
    require_success(tar, archive_read_open_memory(tar, tar_xz.data(), tar_xz.size()));
    FileTexts files;
    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(tar, &entry)) != ARCHIVE_EOF;) {
        require_success(tar, status);
        if (archive_entry_filetype(entry) == AE_IFREG) {
            std::string& text = files[archive_entry_pathname(entry)];
            text.resize(static_cast<size_t>(archive_entry_size(entry)));
            require_success(tar, archive_read_data(tar, text.data(), text.size()));
        }
    }
    return files;
}

}  // namespace judge
