#pragma once

// From the files of a download to one submission per student.

#include <optional>
#include <vector>

#include "grade/names.hpp"
#include "intake/intake.hpp"

namespace judge::grade {

struct StudentWork {
    Student student;
    bool late = false;                     // only Canvas tells
    std::optional<Submission> submission;  // absent if there is nothing to judge
    std::string path;                      // of its main file, in the download
    Text note;                             // why there is none, or which sources were passed over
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

// Without a `layout`, the names decide.
Download sort_download(const intake::FoundFiles& files, const Languages& languages,
                       const intake::IntakeOptions& options, std::optional<Layout> layout = {});

}  // namespace judge::grade
