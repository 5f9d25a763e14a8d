#pragma once

#include <string>
#include <vector>

#include "base/hash.hpp"
#include "compile/language.hpp"

namespace judge {

constexpr Bytes kMaxSourceSize = 256 * kKiB;
// A problem's own programs may use a big single-file library.
constexpr Bytes kMaxProgramFileSize = 4 * kMiB;

struct SourceFile {
    std::string path;  // in the folder where it is built
    std::string text;
};

struct Source {
    const Language* language = nullptr;
    std::vector<SourceFile> units;  // the main one first
    std::vector<SourceFile> headers;
    std::string name;  // of the main file, as its author knows it
    Digest hash;       // of the main file as it was handed in

    // One file is built under a fixed name, so that its own can neither act as an option nor
    // keep a copy from sharing its build. This puts the author's name back into a message.
    std::string with_own_name(std::string_view message) const;
};

// These throw a UserError that names the cause: no such language, UTF-16, binary, empty, too big.
Source read_source(const fs::path& file, const Languages& languages);
Source source_from_bytes(const std::string& name, std::string_view bytes,
                         const Languages& languages);
// A program of several files, which keep their paths relative to `root`.
Source read_sources(const fs::path& root, const std::vector<fs::path>& units,
                    const std::vector<fs::path>& headers, const Languages& languages);

}  // namespace judge
