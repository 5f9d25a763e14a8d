#pragma once

// Programs that come as a folder, by the rules of the Kattis package format.

#include "compile/source.hpp"

namespace judge {

struct FolderOptions {
    std::string language;     // if empty, the files' endings must agree on one
    std::string entry_point;  // the main file, or in Java the main class
    fs::path boundary;        // links that lead out of it are refused; if empty, the folder
    bool is_tool = false;     // it may have `build` and `run` scripts, and be bigger
};

// `path` may be one file too. Binaries and editors' files are left out. Throws a UserError unless
// it holds exactly one program, and MissingToolchain if `language` is not one of ours.
Source read_program(const fs::path& path, const Languages& languages, const FolderOptions& options);

// Copies a folder's files over the source's. A main file among them becomes the entry point.
Source overlay(Source source, const fs::path& folder, const Languages& languages,
               const fs::path& boundary);

}  // namespace judge
