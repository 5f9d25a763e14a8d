#include "exchange/export/kattis_programs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "intake/file_names.hpp"
#include "problem/kattis/folder.hpp"

namespace judge::exchange {
namespace {

// Kattis starts the file that is called Main, or else the first by name.
constexpr std::string_view kJavaLauncher = R"(public class Main {{
    public static void main(String[] args) throws Throwable {{
        {}.main(args);
    }}
}})";

// The `"path"` or `<path>` of an #include, as a part of that line. Empty for any other line.
std::string_view included_name(std::string_view line) {
    for (const std::string_view word : {"#", "include"}) {
        line = trim(line);
        if (!line.starts_with(word)) {
            return {};
        }
        line = trim(line.substr(word.size()));
    }
    const size_t end = line.find(line.starts_with('<') ? '>' : '"', 1);
    return end == std::string_view::npos ? std::string_view() : line.substr(0, end + 1);
}

class Flattener {
public:
    explicit Flattener(const Source& source) : source_(source) {}

    std::vector<compile::SourceFile> run(const std::string& main_stem) && {
        for (const compile::SourceFile& unit : source_.units) {
            const std::string stem =
                files_.empty() ? main_stem : fs::path(unit.path).stem().string();
            add(unit, names_.take(stem, source_.language->extensions.front()));
        }
        return std::move(files_);
    }

private:
    void add(const compile::SourceFile& file, const std::string& name) {
        const size_t place = files_.size();
        files_.push_back({name, ""});
        const std::string original = clean_text(file.text, file.path);
        for (const std::string_view line : split_lines(original)) {
            std::string rewritten(line);
            const std::string_view included = included_name(line);
            if (const compile::SourceFile* header = find_included(file, included)) {
                rewritten.replace(static_cast<size_t>(included.data() - line.data()),
                                  included.size(), '"' + flat_name(*header) + '"');
            }
            files_[place].text.append(rewritten).append("\n");
        }
    }

    // In the compiler's order: beside the file, among the system's, and at the program's top.
    const compile::SourceFile* find_included(const compile::SourceFile& file,
                                             std::string_view included) const {
        if (included.empty()) {
            return nullptr;
        }
        const fs::path path = included.substr(1, included.size() - 2);
        const compile::SourceFile* beside = find_header(fs::path(file.path).parent_path() / path);
        if (beside != nullptr && included.front() == '"') {
            return beside;
        }
        const compile::SourceFile* at_top = find_header(path);
        return at_top != nullptr && !fs::exists("/usr/include" / path) ? at_top : nullptr;
    }

    const compile::SourceFile* find_header(const fs::path& path) const {
        const auto found = std::ranges::find(source_.headers, path.lexically_normal().string(),
                                             &compile::SourceFile::path);
        return found == source_.headers.end() ? nullptr : &*found;
    }

    std::string flat_name(const compile::SourceFile& header) {
        const auto [entry, is_new] = flat_names_.try_emplace(header.path);
        if (is_new) {
            // An included source must not be compiled on its own as well.
            const fs::path path = header.path;
            entry->second =
                names_.take(path.stem(), intake::is_header(path) ? path.extension() : ".h");
            add(header, entry->second);
        }
        return entry->second;
    }

    const Source& source_;
    FileNames names_;
    std::map<std::string, std::string> flat_names_;
    std::vector<compile::SourceFile> files_;
};

// Java finds a class in any folder. Other languages import by path, from the main file's folder.
std::vector<compile::SourceFile> under_own_names(const Source& source) {
    const fs::path home = fs::path(source.units.front().path).parent_path();
    std::vector<compile::SourceFile> files = source.units;
    files.insert(files.end(), source.headers.begin(), source.headers.end());
    for (compile::SourceFile& file : files) {
        const fs::path path = fs::path(file.path).lexically_normal();
        file.path = source.language->id == "java"
                        ? path.filename()
                        : path.lexically_relative(home.lexically_normal());
    }
    return files;
}

// Legacy has no way to name the entry point.
void start_from_main(std::vector<compile::SourceFile>& files, const std::string& java_class) {
    const fs::path main = files.front().path;
    if (to_lower(main.stem().string()) == "main") {
        return;
    }
    if (java_class.empty()) {
        files.front().path = "main" + main.extension().string();
    } else {
        files.insert(files.begin(), {"Main.java", fmt::format(kJavaLauncher, java_class)});
    }
}

// Only problemtools looks into a submission's subfolders.
void require_places(Dialect dialect, const std::vector<compile::SourceFile>& files) {
    std::set<std::string> taken;
    for (const compile::SourceFile& file : files) {
        const fs::path path = file.path;
        const auto is_legal = [](const fs::path& part) {
            return problem::is_package_file_name(part.string());
        };
        if (!std::ranges::all_of(path, is_legal) || !taken.insert(to_lower(file.path)).second ||
            (path.has_parent_path() && dialect != Dialect::kLegacy)) {
            throw UserError(say("kattis.no_place", file.path));
        }
    }
}

}  // namespace

std::vector<compile::SourceFile> flattened(const Source& source, const std::string& main_stem) {
    return Flattener(source).run(main_stem);
}

SubmissionFiles submission_files(Dialect dialect, const Source& source,
                                 const std::string& java_class) {
    if (source.language->id == "c" || source.language->id == "cpp") {
        return {flattened(source, fs::path(source.name).stem())};
    }
    std::vector<compile::SourceFile> files = under_own_names(source);
    if (!java_class.empty()) {
        files.front().path = java_class + ".java";
    }
    if (dialect == Dialect::kLegacy && files.size() > 1) {
        start_from_main(files, java_class);
    }
    require_places(dialect, files);
    return {files, java_class.empty() ? files.front().path : java_class};
}

}  // namespace judge::exchange
