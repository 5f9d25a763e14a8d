#pragma once

#include "problem/scoring.hpp"
#include "problem/yaml.hpp"

namespace judge::problem {

constexpr std::string_view kPackageManifest = "problem.yaml";
constexpr std::string_view kDomjudgeManifest = "domjudge-problem.ini";

bool has_package_manifest(const fs::path& folder);

// Letters, digits, _, . and -, but neither of the last two first. The format ignores other files.
bool is_package_file_name(std::string_view name);
// As list_folder(), without those.
std::vector<fs::directory_entry> list_package_folder(const fs::path& folder);

// A package's files on disk. Its faults are UserErrors.
class PackageFolder {
public:
    // Unpacks a zip, and refuses a link that leaves the package. The copies that it makes lie in
    // the cache's folder, which is secret from programs.
    explicit PackageFolder(const fs::path& location);

    const fs::path& root() const { return root_; }
    // Where the programs are, with the constants filled in and without misnamed files.
    const fs::path& programs() const { return programs_; }
    const std::vector<std::shared_ptr<const fs::path>>& copies() const { return copies_; }

    // Copies the programs, if they cannot be built as they are.
    void prepare_programs(const Yaml& constants);
    // Among the programs and the tests: the files that are ignored for their names.
    std::vector<fs::path> misnamed_files() const;
    // With the constants filled in. Both take a missing file for an empty one.
    std::string text(const fs::path& file) const;
    Yaml yaml(const fs::path& file) const;

    std::string name_of(const fs::path& file) const;
    // Whether it is or holds a link to nothing, to a folder above it, or out of the package.
    bool has_stray_link(const fs::path& path) const;

private:
    std::optional<fs::path> find_stray_link(const fs::path& path, size_t depth) const;
    std::string with_constants(const std::string& text) const;
    void copy_with_constants(const fs::path& path) const;

    fs::path root_;
    fs::path programs_;
    std::vector<fs::path> misnamed_programs_;
    std::map<std::string, std::string> constants_;  // by "{{name}}"
    std::vector<std::shared_ptr<const fs::path>> copies_;
};

}  // namespace judge::problem
