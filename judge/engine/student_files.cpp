#include "engine/student_files.hpp"

#include "base/strings.hpp"

namespace judge::engine {
namespace {

// The folders before `tail`, if the path ends in it.
std::optional<std::string_view> folders_before(std::string_view path, std::string_view tail) {
    if (!path.ends_with(tail)) {
        return std::nullopt;
    }
    path.remove_suffix(tail.size());
    return path.empty() || path.ends_with('/') ? std::optional(path) : std::nullopt;
}

// A run's own folder differs from run to run, so it is known only by being no library's.
bool may_be_run_folder(std::string_view folders) {
    return folders.empty() || (folders.starts_with('/') && !contains(folders, "/include/") &&
                               !contains(folders, "/python3"));
}

}  // namespace

std::vector<StudentFile> student_files(const Source& source) {
    std::vector<StudentFile> files;
    for (const auto* part : {&source.units, &source.spare_units, &source.headers}) {
        for (const compile::SourceFile& file : *part) {
            if (file.is_provided) {
                continue;
            }
            std::string_view path = file.path;
            path.remove_prefix(path.starts_with(compile::kHere) ? compile::kHere.size() : 0);
            files.push_back({!file.own_name.empty() ? file.own_name
                             : files.empty()        ? std::string_view(source.name)
                                                    : path,
                             path, file.text, files.empty()});
        }
    }
    return files;
}

std::optional<StudentFile> student_file_at(const Source& source, std::string_view path) {
    const std::string normal = fs::path(path).lexically_normal();
    std::optional<StudentFile> best;
    size_t best_size = 0;
    for (const StudentFile& file : student_files(source)) {
        for (const std::string_view tail : {file.path, file.name}) {
            const auto folders = folders_before(normal, tail);
            if (folders && may_be_run_folder(*folders) && tail.size() > best_size) {
                best = file;
                best_size = tail.size();
            }
        }
    }
    return best;
}

std::optional<StudentFile> student_file_of_method(const Source& source, std::string_view method,
                                                  std::string_view file_name) {
    if (contains(method, "/")) {
        return std::nullopt;  // "java.base/java.util.Stack.peek"
    }
    const fs::path package = fs::path(replace_all(method, ".", "/")).parent_path().parent_path();
    std::optional<StudentFile> found;
    for (const StudentFile& file : student_files(source)) {
        const bool has_name =
            folders_before(file.path, file_name) || folders_before(file.name, file_name);
        // The judge builds a file wherever it lies, so its package only breaks a tie.
        if (has_name && (!found || (!package.empty() &&
                                    folders_before(file.path, (package / file_name).string())))) {
            found = file;
        }
    }
    return found;
}

}  // namespace judge::engine
