#pragma once

#include <string>
#include <vector>

namespace judge::intake {

struct SubmittedFile {
    std::string name;   // a relative path
    std::string bytes;  // as they came

    bool operator==(const SubmittedFile&) const = default;
};

// One program, as take_in() finds it in whatever was handed in.
struct Submission {
    std::vector<SubmittedFile> files;  // the main one first
    std::string encoding;              // for showing the files; empty for UTF-8

    const std::string& name() const { return files.front().name; }
    bool operator==(const Submission&) const = default;
};

}  // namespace judge::intake

namespace judge {
using intake::Submission;
}
