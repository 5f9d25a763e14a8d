#pragma once

// From the files of a download to one source per student.

#include <optional>
#include <vector>

#include "compile/source.hpp"
#include "grade/entries.hpp"
#include "grade/names.hpp"

namespace judge {

struct StudentWork {
    Student student;
    bool late = false;             // only Canvas tells
    std::optional<Source> source;  // absent if there is nothing to judge
    std::string path;              // of the source, in the download
    Text note;                     // why there is no source, or why this one was chosen
};

// What became of one file.
struct Receipt {
    enum class Use { kJudged, kUnused, kClutter };

    std::string path;
    Use use = Use::kUnused;
    std::optional<size_t> submission;
};

struct Download {
    Layout layout = Layout::kPlain;
    std::vector<StudentWork> submissions;
    std::vector<Receipt> receipts;
};

// Without a `layout`, the names decide. Of a student's several sources, the one named after the
// problem counts.
Download sort_download(const std::vector<HandedFile>& files, const Languages& languages,
                       const std::string& problem, std::optional<Layout> layout = {});

}  // namespace judge
