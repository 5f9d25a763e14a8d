#pragma once

#include <map>

#include "intake/listing.hpp"
#include "syntax/outline.hpp"

namespace judge::intake {

// One person's files, and which of them use which. It refers to the files that it is given.
class Project {
public:
    struct File {
        const FoundFile* found = nullptr;
        const Language* language = nullptr;  // null for a header or data
        syntax::Outline outline;
        std::vector<std::pair<syntax::Outline::Include, const File*>> included;
        std::vector<const File*> used;  // those too
        bool is_listed = false;         // by a project file

        const std::string& path() const { return found->path; }
        // A source that cannot be read may be anything.
        bool is_unreadable() const { return language != nullptr && !found->bytes; }
    };

    using Files = std::vector<const File*>;

    // Of files that define the same thing, each maps to the one that is built instead.
    using Versions = std::map<const File*, const File*>;

    // What a program consists of, if it starts in a given file.
    struct Parts {
        Files units;  // that file first
        Files spare_units;
        Files others;
    };

    Project(const std::vector<const FoundFile*>& files, const Languages& languages);
    Project(const Project&) = delete;

    const Files& files() const { return all_; }
    Files sources() const;

    // The file, and all that it uses in one step or more.
    static Files reached_from(const File& start, const Versions& versions = {});
    // Throws a UserError if it needs one of two versions of a file, and nothing says which.
    Parts parts_of(const File& main) const;

private:
    void link(File& file);

    std::vector<File> files_;
    Files all_;
    std::map<std::string, Files, std::less<>> by_name_;  // in lower case
    std::map<std::pair<syntax::Family, std::string>, Files> providers_;
};

// The same of what was taken in already.
struct SubmittedProject {
    SubmittedProject(const Submission& submission, const Languages& languages);

    const FoundFiles files;
    const Project project;
    Digest hash;
};

}  // namespace judge::intake
