#include "compile/folder.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "compile/scripts.hpp"
#include "compile/toolchain.hpp"

namespace judge {
namespace {

using Files = std::vector<SourceFile>;

constexpr size_t kMaxFolderEntries = 200;  // with the support files, they fit one run
constexpr std::string_view kHere = "./";   // keeps a name from acting as an option

void list_tree(const fs::path& folder, const fs::path& boundary, std::vector<fs::path>& entries) {
    for (const fs::directory_entry& entry : list_folder(folder)) {
        if (entries.size() > kMaxFolderEntries) {
            return;
        }
        if (entry.is_symlink() && entry.exists() && !is_within(fs::canonical(entry), boundary)) {
            throw UserError(say("folder.stray_link", entry.path().string()));
        }
        entries.push_back(entry);
        list_tree(entry, boundary, entries);
    }
}

// Relative to the folder.
std::vector<fs::path> files_in(const fs::path& folder, const fs::path& boundary) {
    std::vector<fs::path> entries;
    list_tree(folder, fs::canonical(boundary.empty() ? folder : boundary), entries);
    if (entries.size() > kMaxFolderEntries) {
        throw UserError(say("folder.too_many", folder.string(), kMaxFolderEntries));
    }
    std::vector<fs::path> files;
    for (const fs::path& entry : entries) {
        if (fs::is_regular_file(entry)) {
            files.push_back(entry.lexically_relative(folder));
        }
    }
    return files;
}

// What an earlier build or an IDE left, where our own build would write.
bool is_build_product(const fs::path& folder, const fs::path& file) {
    return *file.begin() == "out" || *file.begin() == "classes" ||
           contains(open_file(folder / file, kGiB).text(8 * kKiB), std::string_view("\0", 1));
}

Files read_files(const fs::path& folder, const std::vector<fs::path>& paths, bool as_they_are,
                 const Languages& languages) {
    Files files;
    for (const fs::path& path : paths) {
        if (!as_they_are && languages.of_file(path) != nullptr) {
            files.push_back({path, read_text_file(folder / path, kMaxProgramFileSize)});
        } else if (as_they_are || !is_build_product(folder, path)) {
            files.push_back({path, open_file(folder / path, kMaxProgramFileSize).text()});
        }
    }
    return files;
}

const Language& named_language(const std::string& code, const Languages& languages) {
    const Language* language = languages.named(code);
    if (language == nullptr) {
        throw MissingToolchain(say("toolchain.missing", code));
    }
    return *language;
}

const Language& common_language(const std::string& name, const Files& files,
                                const Languages& languages) {
    const Language* common = nullptr;
    for (const SourceFile& file : files) {
        const Language* language = languages.of_file(file.path);
        if (language != nullptr && common != nullptr && language != common) {
            throw UserError(say("folder.two_languages", name, common->name, language->name));
        }
        common = language != nullptr ? language : common;
    }
    if (common == nullptr) {
        throw UserError(say("folder.no_source", name));
    }
    return *common;
}

void add_files(Source& source, Files files, const Languages& languages) {
    for (SourceFile& file : files) {
        const std::string unit_path = std::string(kHere) + file.path;
        const auto is_same = [&](const SourceFile& old) {
            return old.path == file.path || old.path == unit_path;
        };
        std::erase_if(source.headers, is_same);
        const Language* language = languages.of_file(file.path);
        if (const auto old = std::ranges::find_if(source.units, is_same);
            old != source.units.end()) {
            old->text = std::move(file.text);
        } else if (language != nullptr && language->id == source.language->id) {
            source.units.push_back({unit_path, std::move(file.text)});
        } else {
            source.headers.push_back(std::move(file));
        }
    }
}

// By its path, or by the name of a class, with or without its package.
bool is_called(const fs::path& file, const std::string& name) {
    return file.lexically_normal() == fs::path(name).lexically_normal() ||
           file.stem() == name.substr(name.rfind('.') + 1);
}

bool put_first(Files& units, const std::string& name) {
    const auto found = std::ranges::find_if(
        units, [&](const SourceFile& unit) { return is_called(unit.path, name); });
    if (found != units.end()) {
        std::rotate(units.begin(), found, found + 1);
    }
    return found != units.end();
}

bool put_default_first(Files& units) {
    return put_first(units, "__main__") || put_first(units, "Main") || put_first(units, "main");
}

bool may_start_program(const SourceFile& unit) {
    const std::vector<std::string> words = split_words(replace_all(unit.text, "(", " ( "));
    for (size_t i = 0; i + 2 < words.size(); ++i) {
        if ((words[i] == "int" || words[i] == "void" || words[i] == "signed") &&
            words[i + 1] == "main" && words[i + 2] == "(") {
            return true;
        }
    }
    return false;
}

void choose_main_unit(Source& source, const std::string& name, const std::string& entry_point) {
    Files& units = source.units;
    const Language& language = *source.language;
    if (units.size() == 1) {
        return;
    }
    if (!entry_point.empty() && !language.is_native()) {
        if (!put_first(units, entry_point)) {
            throw UserError(say("folder.no_entry", name, entry_point));
        }
    } else if (language.is_native() || !put_default_first(units)) {
        const auto others = std::stable_partition(units.begin(), units.end(), may_start_program);
        if (language.interpreted || others - units.begin() > 1) {
            throw UserError(say("folder.two_programs", name, units[0].path.substr(kHere.size()),
                                units[1].path.substr(kHere.size())));
        }
    }
}

void require_small(const Files& units, const std::string& name) {
    Bytes size = 0;
    for (const SourceFile& unit : units) {
        size += unit.text.size();
    }
    if (size > kMaxSourceSize) {
        throw UserError(say("file.too_big", name, format_size(kMaxSourceSize)));
    }
}

Digest hash_of_files(const Files& files) {
    Hasher hasher;
    for (const SourceFile& file : files) {
        hasher.add(file.path).add(file.text);
    }
    return hasher.finish();
}

Source read_one_file(const fs::path& file, const Languages& languages,
                     const FolderOptions& options) {
    const Language* language =
        options.language.empty() ? nullptr : &named_language(options.language, languages);
    Source source = options.is_tool
                        ? read_sources(file.parent_path(), {file.filename()}, {}, languages)
                        : read_source(file, languages);
    source.language = language != nullptr ? language : source.language;
    const std::string& entry = options.entry_point;
    // Of several main classes, the build takes the one that the file is named after.
    if (!entry.empty() && source.language->id == "java") {
        source.units.front().path =
            fs::path(entry.substr(entry.rfind('.') + 1) + ".java").filename();
    }
    return source;
}

}  // namespace

Source read_program(const fs::path& path, const Languages& languages,
                    const FolderOptions& options) {
    if (std::error_code missing; !fs::is_directory(path, missing)) {
        return read_one_file(path, languages, options);
    }
    const std::string name = path.string();
    const std::vector<fs::path> paths = files_in(path, options.boundary);
    const bool is_scripted = options.is_tool && std::ranges::any_of(paths, is_script);
    Files files = read_files(path, paths, is_scripted, languages);
    if (is_scripted) {
        return scripted_source(path.filename(), std::move(files));
    }
    Source source{.language = options.language.empty()
                                  ? &common_language(name, files, languages)
                                  : &named_language(options.language, languages),
                  .hash = hash_of_files(files)};
    add_files(source, std::move(files), languages);
    if (source.units.empty()) {
        throw UserError(say("folder.no_source", name));
    }
    choose_main_unit(source, name, options.entry_point);
    if (!options.is_tool) {
        require_small(source.units, name);
    }
    source.name = source.units.front().path.substr(kHere.size());
    return source;
}

Source overlay(Source source, const fs::path& folder, const Languages& languages,
               const fs::path& boundary) {
    // The added files may import the solution by its own name, or replace it.
    if (std::string& path = source.units.front().path; !path.starts_with(kHere)) {
        path = std::string(kHere) + fs::path(source.name).filename().string();
    }
    Files files = read_files(folder, files_in(folder, boundary), false, languages);
    const bool has_driver = put_default_first(files) && !source.language->is_native();
    const std::string driver = has_driver ? files.front().path : "";
    add_files(source, std::move(files), languages);
    if (has_driver && put_first(source.units, driver)) {
        source.name = driver;
    }
    return source;
}

}  // namespace judge
