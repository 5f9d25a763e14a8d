#pragma once

#include <string>
#include <vector>

#include "base/hash.hpp"
#include "compile/language.hpp"

namespace judge::compile {

constexpr Bytes kMaxSourceSize = 256 * kKiB;
// A problem's own programs may use a big single-file library.
constexpr Bytes kMaxProgramFileSize = 4 * kMiB;

// Before a path, it keeps a leading dash or @ from acting as an option.
constexpr std::string_view kHere = "./";
// Where the judge's own files lie beside a program's.
constexpr std::string_view kSupportFolder = "support/";

struct SourceFile {
    std::string path;  // in the folder where it is built
    std::string text;
    std::string own_name;      // its author's, where the problem names the files
    bool is_provided = false;  // by the problem or the judge, and not by the solution
    bool is_data = false;      // provided, and no code in any language
};

struct Source {
    const Language* language = nullptr;
    std::vector<SourceFile> units;        // the main one first
    std::vector<SourceFile> spare_units;  // built too, unless the build then fails
    std::vector<SourceFile> headers;      // and all else that the build or the run may read
    std::string name;                     // of the main file, as its author knows it
    Digest hash;                          // of the files as they were handed in

    // One file is built under a fixed name, so that its own can neither act as an option nor
    // keep a copy from sharing its build. This puts the author's name back into a message.
    std::string with_own_name(std::string_view message) const;

    // Equal for sources that are built alike.
    Digest key() const;
};

// These throw a UserError that names the cause: no such language, UTF-16, binary, empty, too big.
const Language& language_of(const std::string& name, const Languages& languages);
Source source_from_bytes(const std::string& name, std::string_view bytes,
                         const Languages& languages, Bytes limit = kMaxSourceSize);

// Makes a C or C++ program's output leave as soon as it is printed. Python's start does that
// itself.
void unbuffer_output(Source& source);

// Has the top level of a student's Python files leave a driver's input and output alone.
void quieten_imports(Source& source);

// Makes the checked build of a C++ program print the stack wherever an exception is thrown.
void trace_throws(Source& source);

// A program of several files, which keep their paths relative to `root`.
Source read_sources(const fs::path& root, const std::vector<fs::path>& units,
                    const std::vector<fs::path>& headers, const Languages& languages);

}  // namespace judge::compile

namespace judge {
using compile::Source;
}
