#pragma once

// The files of a folder or a zip, as one flat list.

#include <string>
#include <vector>

#include "base/text.hpp"
#include "compile/language.hpp"

namespace judge {

struct HandedFile {
    enum class Kind {
        kSource,  // by its ending; also a link or a zip that may hide one
        kOther,   // a report, say
        kFolder,
        kClutter,  // hidden, or added by a system
    };

    std::string path;  // a zip within counts as a folder: "li/work.zip/bfs.cpp"
    Kind kind = Kind::kOther;
    std::string text;  // of a source; cut just past the size limit
    Text fault;        // why a source could not be read
};

struct ListingOptions {
    fs::path leave_out;  // a folder that is no part of the submissions
    std::string zip_encoding;
};

// In natural order. No link is followed and nothing is written. Throws a UserError if the whole
// cannot be read or passes a limit.
std::vector<HandedFile> list_handed_files(const fs::path& folder_or_zip, const Languages& languages,
                                          const ListingOptions& options);

}  // namespace judge
