#pragma once

// The files of one problem. Their names leave out its id, so that they outlast a rename:
// "testcases/sample/01.in" is testcases/<id>/sample/01.in.

#include <map>
#include <set>
#include <string>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"

namespace judge::author {

using FileHashes = std::map<std::string, Digest>;

inline const std::string kManifestName = "problems/problem.json";

// Empty if there is no such file.
Digest hash_in(const FileHashes& files, const std::string& name);
std::set<std::string> differing_names(const FileHashes& one, const FileHashes& other);
Digest key_of_files(const FileHashes& files);

// Throws a UserError unless a problem can have a file of this name, which the site would then list.
void require_own_file_name(const std::string& name);

class FileSet {
public:
    FileSet(fs::path course_root, std::string id)
        : root_(std::move(course_root)), id_(std::move(id)) {}

    fs::path path_of(const std::string& name) const;
    // As it is in the course: "testcases/sum/sample/01.in".
    std::string shown_name(const std::string& name) const;
    FileHashes hashes() const;
    Blob open(const std::string& name) const;

    // Throws a UserError if a link would take a write out of the problem. The next two ask.
    void require_inside(const std::string& name) const;
    void put(const std::string& name, const Blob& content) const;
    // With the folders that it leaves empty.
    void remove(const std::string& name) const;
    // Makes these files as they are in `source`.
    void follow(const FileSet& source, const std::set<std::string>& names) const;

    // Of problem.json. The first throws a UserError if that is no JSON object.
    nlohmann::ordered_json manifest() const;
    void save_manifest(const nlohmann::ordered_json& manifest) const;
    // It leaves a file alone that says so already.
    void set_draft(bool is_draft) const;

private:
    fs::path root_;
    std::string id_;
};

}  // namespace judge::author
