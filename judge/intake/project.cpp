#include "intake/project.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "intake/file_names.hpp"
#include "intake/rivals.hpp"

namespace judge::intake {
namespace {

using File = Project::File;

syntax::Family family_of_file(const File& file) {
    return file.language != nullptr ? syntax::family_of(*file.language) : syntax::Family::kC;
}

bool holds(const Project::Files& files, const File* file) {
    return std::ranges::find(files, file) != files.end();
}

// Of several files of one name, as in an old copy of a folder: the fewest steps from `path`.
const File* nearest_to(const fs::path& path, const Project::Files& files) {
    const auto steps = [&](const File* file) {
        return steps_between(path, to_lower(file->path()));
    };
    return files.size() == 1 ? files.front() : *std::ranges::min_element(files, {}, steps);
}

std::set<std::string, std::less<>> names_in_project_files(
    const std::vector<const FoundFile*>& files) {
    std::set<std::string, std::less<>> names;
    for (const FoundFile* file : files) {
        std::string text = is_project_file(file->path) ? file->bytes.value_or("") : "";
        std::ranges::replace_if(
            text,
            [](char c) {
                return contains("\"()/\\=", {&c, 1});
            },
            ' ');
        std::ranges::move(split_words(text), std::inserter(names, names.end()));
    }
    return names;
}

fs::path folder_of(const File& file) {
    return fs::path(file.path()).parent_path();
}

// Python's packages may each have a module of one name, and an import says which it means.
Project::Files named_with_their_package(const File& user, Project::Files modules) {
    std::erase_if(modules, [&](const File* module) {
        const bool is_package = syntax::last_name_in(module->path()) == "__init__.py";
        const fs::path package = is_package ? folder_of(*module).parent_path() : folder_of(*module);
        return family_of_file(user) != syntax::Family::kPython ||
               !user.outline.mentions.contains(package.filename().string());
    });
    return modules;
}

syntax::Outline read_outline(const File& file) {
    const FoundFile& found = *file.found;
    if (file.is_unreadable() ||
        (file.language != nullptr && looks_like_utf16(found.bytes.value_or("")))) {
        const std::string stem = fs::path(found.path).stem();
        return {.starts = true, .reads_input = true, .provides = {stem}};
    }
    return found.bytes && (file.language != nullptr || is_header(found.path))
               ? syntax::outline_of(found.path, *found.bytes, family_of_file(file))
               : syntax::Outline();
}

FoundFiles found_files_of(const Submission& submission) {
    FoundFiles found;
    for (const auto& [name, bytes] : submission.files) {
        found.push_back({.path = name, .bytes = bytes});
    }
    return found;
}

std::vector<const FoundFile*> pointers_to(const FoundFiles& found) {
    std::vector<const FoundFile*> files;
    std::ranges::transform(found, std::back_inserter(files), [](auto& file) { return &file; });
    return files;
}

}  // namespace

Project::Project(const std::vector<const FoundFile*>& files, const Languages& languages) {
    const auto listed = names_in_project_files(files);
    files_.reserve(files.size());
    for (const FoundFile* found : files) {
        File& file = files_.emplace_back(File{found, languages.of_file(found->path)});
        file.outline = read_outline(file);
        file.is_listed = listed.contains(syntax::last_name_in(found->path));
        all_.push_back(&file);
        by_name_[to_lower(syntax::last_name_in(found->path))].push_back(&file);
        const syntax::Family family = family_of_file(file);
        // In C, a second main() would keep the program from linking.
        if (file.language != nullptr && (family != syntax::Family::kC || !file.outline.starts)) {
            for (const std::string& name : file.outline.provides) {
                providers_[{family, name}].push_back(&file);
            }
        }
    }
    for (File& file : files_) {
        link(file);
    }
}

void Project::link(File& file) {
    const fs::path path = to_lower(file.path());
    const auto named = [&](std::string_view name) {
        const auto found = by_name_.find(to_lower(syntax::last_name_in(name)));
        return found == by_name_.end() ? Files() : found->second;
    };
    std::set<const File*> used;
    for (const syntax::Outline::Include& include : file.outline.includes) {
        // <queue> is the library's, even if a build left a program of that name.
        const Files same = named(include.path);
        if (!same.empty() && (include.is_quoted || is_header(include.path))) {
            const fs::path meant =
                path.parent_path() / to_lower(replace_all(include.path, "\\", "/"));
            file.included.emplace_back(include, nearest_to(meant.lexically_normal(), same));
            used.insert(file.included.back().second);
        }
    }
    for (const std::string& name : file.outline.mentions) {
        const auto providers = providers_.find({family_of_file(file), name});
        if (providers == providers_.end()) {
            continue;
        }
        const Files imported = named_with_their_package(file, providers->second);
        used.insert(imported.begin(), imported.end());
        const File* nearest = nearest_to(path, providers->second);
        if (imported.empty() || folder_of(*nearest) == folder_of(file)) {
            used.insert(nearest);
        }
    }
    for (const std::string& name : file.outline.strings) {
        const Files same = named(name);
        const File* data = same.empty() ? nullptr : nearest_to(path, same);
        if (data != nullptr && data->language == nullptr &&
            (data->found->bytes || !data->found->fault.empty())) {
            used.insert(data);
        }
    }
    used.erase(&file);
    file.used.assign(used.begin(), used.end());
}

SubmittedProject::SubmittedProject(const Submission& submission, const Languages& languages)
    : files(found_files_of(submission)), project(pointers_to(files), languages) {
    Hasher hasher;
    for (const auto& [name, bytes] : submission.files) {
        hasher.add(name).add(bytes);
    }
    hash = hasher.finish();
}

Project::Files Project::sources() const {
    Files sources = all_;
    std::erase_if(sources, [](const File* file) { return file->language == nullptr; });
    return sources;
}

Project::Files Project::reached_from(const File& start, const Versions& versions) {
    Files reached{&start};
    std::set<const File*> seen{&start};
    for (size_t next = 0; next < reached.size(); ++next) {
        for (const File* file : reached[next]->used) {
            const auto other = versions.find(file);
            const auto& included = reached[next]->included;
            if (other != versions.end() && std::ranges::none_of(included, [&](const auto& include) {
                    return include.second == file;
                })) {
                file = other->second;
            }
            if (seen.insert(file).second) {
                reached.push_back(file);
            }
        }
    }
    return reached;
}

Project::Parts Project::parts_of(const File& main) const {
    const Rivals rivals = rivals_among(all_, main);
    const Files needed = reached_from(main, rivals.versions);
    for (const auto& [chosen, other] : rivals.undecided) {
        if (holds(needed, chosen) && !holds(needed, other)) {
            throw UserError(say("intake.two_versions", chosen->path(), other->path()));
        }
    }
    // A compiler may need more than the words show, so it is offered every other library file.
    Files offered;
    for (const File* file : all_) {
        const bool is_library = syntax::family_of(*main.language) == syntax::Family::kOther ||
                                (!file->outline.starts && !file->outline.uses_test_framework);
        if (file->language == main.language && !main.language->interpreted && is_library &&
            !holds(needed, file) && !rivals.versions.contains(file) &&
            !trim(file->found->bytes.value_or("")).empty()) {
            std::ranges::copy(reached_from(*file, rivals.versions), std::back_inserter(offered));
        }
    }
    std::erase_if(offered, [](const File* file) { return !file->found->bytes; });

    std::set<const File*> included;
    for (const Files* files : {&needed, &std::as_const(offered)}) {
        for (const File* file : *files) {
            for (const auto& [include, target] : file->included) {
                included.insert(target);
            }
        }
    }
    Parts parts{.units = {&main}};
    for (const File* file : all_) {
        const bool is_needed = holds(needed, file);
        if (file == &main || (!is_needed && !holds(offered, file))) {
            continue;
        }
        if (file->language == nullptr || included.contains(file)) {
            parts.others.push_back(file);
        } else if (is_needed) {
            parts.units.push_back(file);
        } else if (file->language == main.language) {
            parts.spare_units.push_back(file);
        }
    }
    return parts;
}

}  // namespace judge::intake
