#pragma once

// A program's files, laid out for a judge that builds all the sources of one folder together.

#include "exchange/export/kattis_parts.hpp"

namespace judge::exchange {

// The units, and the headers that they reach, side by side, since DOMjudge keeps no folders. The
// main file comes first, and is named after `main_stem`.
std::vector<compile::SourceFile> flattened(const Source& source, const std::string& main_stem);

struct SubmissionFiles {
    std::vector<compile::SourceFile> files;  // the main one first
    std::string entry_point;                 // as submissions.yaml gives it; empty for C and C++
};

// Without the spare units. `java_class` is the main class. Throws a UserError with the reason if
// the dialect's judges could not run it.
SubmissionFiles submission_files(Dialect dialect, const Source& source,
                                 const std::string& java_class);

}  // namespace judge::exchange
