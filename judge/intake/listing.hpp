#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"
#include "compile/language.hpp"
#include "intake/submission.hpp"

// The files of a folder, a zip or an upload, as one flat list in natural order. Nothing is written.

namespace judge::intake {

struct FoundFile {
    enum class Kind {
        kSource,  // by its ending; also a link or a zip that may hide one
        kOther,   // a header, or a report
        kFolder,
        kClutter,  // hidden, or added by a system or an IDE; a folder of it is listed once
    };

    std::string path;  // a zip within counts as a folder: "li/work.zip/bfs.cpp"
    Kind kind = Kind::kOther;
    // Absent for a binary, for test data, and after a fault.
    std::optional<std::string> bytes;
    Text fault;  // why it could not be read
};

using FoundFiles = std::vector<FoundFile>;

struct ListingOptions {
    std::string encoding;           // of the names in a zip that does not mark them as UTF-8
    std::string download_encoding;  // the same, for a class's download itself
    fs::path leave_out;             // a folder that is no part of the work
    fs::path links_within;     // links are followed if they stay in this folder; if empty, none is
    bool is_problems = false;  // the problem's own files may be anything, and larger
    bool counts_headers = false;  // as sources: a header may be all that is handed in
};

bool is_zip_name(std::string_view path);

// These throw a UserError if the whole cannot be read or passes a limit.

// One person's folder or zip.
FoundFiles list_work(const fs::path& folder_or_zip, const Languages& languages,
                     const ListingOptions& options);
FoundFiles list_uploads(const std::vector<SubmittedFile>& uploads, const Languages& languages,
                        const ListingOptions& options);
// A whole class's.
FoundFiles list_download(const fs::path& folder_or_zip, const Languages& languages,
                         const ListingOptions& options);

}  // namespace judge::intake
