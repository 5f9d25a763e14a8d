#include "problem/kattis/folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/unpacked.hpp"

namespace judge::problem {
namespace {

constexpr Bytes kMaxPackageTextSize = 4 * kMiB;
constexpr size_t kMaxFolderDepth = 16;
constexpr const char* kProgramFolders[] = {"input_validators", "input_format_validators",
                                           "output_validator", "output_validators",
                                           "include",          "submissions"};

// Kattis wraps the files in a folder, and DOMjudge does not.
fs::path find_package_root(const fs::path& unpacked, const fs::path& zip) {
    std::vector<fs::path> roots;
    for (const fs::directory_entry& entry : list_folder(unpacked)) {
        if (!entry.is_symlink() && has_package_manifest(entry)) {
            roots.push_back(entry);
        }
    }
    if (has_package_manifest(unpacked)) {
        return unpacked;
    }
    if (roots.size() != 1) {
        throw UserError(say("package.not_one", zip.string(), roots.size()));
    }
    return roots.front();
}

// Those that the format says to ignore, at any depth.
void find_misnamed(const fs::path& folder, std::vector<fs::path>& found) {
    for (const fs::directory_entry& entry : list_folder(folder)) {
        if (!is_package_file_name(entry.path().filename().string())) {
            found.push_back(entry);
        } else if (!entry.is_symlink()) {
            find_misnamed(entry, found);
        }
    }
}

}  // namespace

bool is_package_file_name(std::string_view name) {
    const auto may_start = [](char c) {
        return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || c == '_';
    };
    return !name.empty() && may_start(name.front()) &&
           std::ranges::all_of(name, [&](char c) { return may_start(c) || c == '.' || c == '-'; });
}

std::vector<fs::directory_entry> list_package_folder(const fs::path& folder) {
    std::vector<fs::directory_entry> entries = list_folder(folder);
    std::erase_if(entries, [](const fs::directory_entry& entry) {
        return !is_package_file_name(entry.path().filename().string());
    });
    return entries;
}

bool has_package_manifest(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / kPackageManifest, ignored) ||
           fs::exists(folder / kDomjudgeManifest, ignored);
}

PackageFolder::PackageFolder(const fs::path& location) : root_(location) {
    if (!fs::is_directory(location)) {
        const fs::path unpacked = *copies_.emplace_back(make_scratch_folder());
        // Last, when every folder on their way is a real one, so that nothing is written through
        // one.
        for (const auto& [path, target] :
             unpack_files(open_file(location, kMaxUnpackedSize), location.string(), unpacked)) {
            fs::create_symlink(target, path);
        }
        root_ = find_package_root(unpacked, location);
    }
    programs_ = root_ = fs::canonical(root_);
    for (const char* part :
         {"problem.yaml", "domjudge-problem.ini", ".timelimit", "data", "statement",
          "problem_statement", "problem.txt", "attachments", "include", "input_validators",
          "input_format_validators", "output_validator", "output_validators"}) {
        if (const std::optional<fs::path> link = find_stray_link(root_ / part, 0)) {
            throw UserError(say("package.stray_link", name_of(*link)));
        }
    }
}

std::optional<fs::path> PackageFolder::find_stray_link(const fs::path& path, size_t depth) const {
    if (fs::is_symlink(path)) {
        std::error_code dangling;
        const fs::path real = fs::canonical(path, dangling);
        if (dangling || !is_within(real, root_) || depth > kMaxFolderDepth ||
            is_within(fs::canonical(path.parent_path()), real)) {
            return path;
        }
    }
    if (fs::is_directory(path)) {
        for (const fs::directory_entry& entry : list_package_folder(path)) {
            if (std::optional<fs::path> link = find_stray_link(entry, depth + 1)) {
                return link;
            }
        }
    }
    return std::nullopt;
}

bool PackageFolder::has_stray_link(const fs::path& path) const {
    std::error_code missing;
    const fs::path real = fs::canonical(path, missing);
    return (!missing && !is_within(real, root_)) || find_stray_link(path, 0);
}

void PackageFolder::prepare_programs(const Yaml& constants) {
    for (const std::string& name : constants.keys()) {
        const Yaml constant = constants[name];
        constants_["{{" + name + "}}"] = constants_["{{" + name + ".value}}"] =
            (constant.is_map() ? constant["value"] : constant).text();
        for (const std::string& variant : constant.keys()) {
            constants_[fmt::format("{{{{{}.{}}}}}", name, variant)] = constant[variant].text();
        }
    }
    for (const char* folder : kProgramFolders) {
        if (!fs::is_symlink(root_ / folder)) {
            find_misnamed(root_ / folder, misnamed_programs_);
        }
    }
    if (!constants_.empty() || !misnamed_programs_.empty()) {
        programs_ = *copies_.emplace_back(make_scratch_folder());
        for (const char* folder : kProgramFolders) {
            copy_with_constants(root_ / folder);
        }
    }
}

std::vector<fs::path> PackageFolder::misnamed_files() const {
    std::vector<fs::path> found = misnamed_programs_;
    find_misnamed(root_ / "data", found);
    return found;
}

void PackageFolder::copy_with_constants(const fs::path& path) const {
    if (fs::is_symlink(path) && has_stray_link(path)) {
        return;
    }
    if (fs::is_directory(path)) {
        for (const fs::directory_entry& entry : list_package_folder(path)) {
            copy_with_constants(entry);
        }
    } else if (fs::is_regular_file(path)) {
        const fs::path copy = programs_ / name_of(path);
        write_file(copy, with_constants(open_file(path, kGiB).text()));
        fs::permissions(copy, fs::perms::owner_all);
    }
}

std::string PackageFolder::with_constants(const std::string& text) const {
    std::string filled;
    std::string_view rest = text;
    for (size_t end = 0; (end = rest.find("}}")) != std::string_view::npos;) {
        const std::string_view piece = rest.substr(0, end + 2);
        const size_t start = std::min(piece.rfind("{{"), piece.size());
        const auto found = constants_.find(std::string(piece.substr(start)));
        filled.append(piece.substr(0, start))
            .append(found != constants_.end() ? found->second : piece.substr(start));
        if (filled.size() > text.size() + kMaxPackageTextSize) {
            throw UserError(say("package.big_constants", format_size(kMaxPackageTextSize)));
        }
        rest.remove_prefix(piece.size());
    }
    return filled.append(rest);
}

std::string PackageFolder::text(const fs::path& file) const {
    if (has_stray_link(file)) {
        throw UserError(say("package.stray_link", name_of(file)));
    }
    return fs::exists(file) ? with_constants(read_text_file(file, kMaxPackageTextSize)) : "";
}

Yaml PackageFolder::yaml(const fs::path& file) const {
    return Yaml::parse(text(file), name_of(file));
}

std::string PackageFolder::name_of(const fs::path& file) const {
    return file.lexically_relative(root_).string();
}

}  // namespace judge::problem
