#pragma once

#include "compile/source.hpp"
#include "intake/listing.hpp"
#include "intake/submission.hpp"

// The one way from what was handed in to a program. Where that is unclear, or cannot be read, each
// function throws a UserError that says why. Such work is not judged, and never earns a zero.

namespace judge::intake {

constexpr size_t kMaxProgramFiles = 200;  // with the support files, they fit one run

struct IntakeOptions {
    std::string problem;  // a file or folder of this name is preferred
    ListingOptions listing;
    // What a package may say of its programs.
    const Language* language = nullptr;
    std::string entry_point;  // the main file, or in Java the main class
    // Where the problem names the files: those to hand in, and those of its driver.
    std::vector<std::string> wanted;
    std::vector<std::string> provided;
    std::vector<fs::path> driver_files;  // in Java, they decide the package
};

struct Intake {
    Submission submission;
    std::vector<std::string> paths;        // of its files, where they were found
    std::vector<std::string> passed_over;  // the other sources

    // Empty unless a source was passed over.
    Text note() const;
};

Intake take_in(const FoundFiles& files, const Languages& languages, const IntakeOptions& options);
// A folder, a zip, or one file, which then stands alone.
Intake take_in(const fs::path& path, const Languages& languages, const IntakeOptions& options);
Intake take_in(const std::vector<SubmittedFile>& uploads, const Languages& languages,
               const IntakeOptions& options);

// Whether the files belong together, rather than being programs that lie side by side.
bool is_one_project(const FoundFiles& files, const Languages& languages,
                    const std::string& problem);

// What the compiler gets.
Source source_of(const Submission& submission, const Languages& languages,
                 const IntakeOptions& options = {});

// A file's text for a page or a terminal, by the submission's encoding. If its bytes do not fit
// that, they stay as they are, and `note` names the setting.
struct ShownFile {
    std::string name;
    std::string text;
    Text note;
};
std::vector<ShownFile> shown_files(const Submission& submission);

}  // namespace judge::intake
