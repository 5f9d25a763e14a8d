#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <string>
#include <vector>

namespace judge::tests {

struct ZippedFile {
    std::string name;  // a folder's ends in a slash
    std::string content;
};

// Uncompressed, with each name's bytes as they are.
inline std::string zip_of(const std::vector<ZippedFile>& files) {
    std::string zip;
    ::archive* writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_zip_set_compression_store(writer);
    archive_write_set_bytes_in_last_block(writer, 1);
    const auto append = [](::archive*, void* to, const void* bytes, size_t size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
        return static_cast<la_ssize_t>(size);
    };
    archive_write_open(writer, &zip, nullptr, append, nullptr);
    for (const ZippedFile& file : files) {
        archive_entry* header = archive_entry_new();
        archive_entry_set_pathname(header, file.name.c_str());
        archive_entry_set_mode(header, (file.name.ends_with('/') ? S_IFDIR : S_IFREG) | 0755);
        archive_entry_set_size(header, static_cast<la_int64_t>(file.content.size()));
        archive_write_header(writer, header);
        archive_write_data(writer, file.content.data(), file.content.size());
        archive_entry_free(header);
    }
    archive_write_free(writer);
    return zip;
}

}  // namespace judge::tests
