#pragma once

// Where the files of a course name one of its problems.

#include "base/files.hpp"

namespace judge::problem {

// Paths are relative to the course.
struct Mentions {
    struct Replacement {
        fs::path path;
        std::string old_text;  // of a link, its target
        std::string new_text;
        bool is_link = false;
    };

    std::vector<Replacement> replacements;
    // Documents in which the id is left as a word, which may mean something else.
    std::vector<fs::path> in_words;
};

// Finds `tests_from`, symbolic links, includes, and the paths and `judge` commands in documents and
// scripts. Nothing else in a program, a driver, a test or a package is a mention, as changing it
// could make marks stale.
Mentions find_mentions(const fs::path& root, const std::string& from, const std::string& to);

}  // namespace judge::problem
