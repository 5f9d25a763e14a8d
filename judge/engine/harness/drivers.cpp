#include "engine/harness/drivers.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/sources.hpp"
#include "intake/file_names.hpp"
#include "syntax/outline.hpp"

namespace judge::engine {
namespace {

bool is_only_start(const compile::SourceFile& file, const Driver& driver,
                   const Language& language) {
    const auto starts = [&](const compile::SourceFile& other) {
        return std::ranges::count(language.extensions, fs::path(other.path).extension().string()) !=
                   0 &&
               syntax::outline_of(other.path, other.text, syntax::family_of(language)).starts;
    };
    return starts(file) && std::ranges::count_if(driver, starts) == 1;
}

// A driver may include the student's source, as it must for a class that has no header.
void leave_out_included_units(Source& source) {
    std::set<std::string> included;
    for (const auto* files : {&source.units, &source.headers}) {
        for (const compile::SourceFile& file : *files) {
            for (const syntax::Outline::Include& include :
                 syntax::outline_of(file.path, file.text, syntax::Family::kC).includes) {
                const fs::path beside = fs::path(file.path).parent_path() / include.path;
                included.insert(std::string(compile::kHere) + include.path);
                included.insert(std::string(compile::kHere) + beside.lexically_normal().string());
            }
        }
    }
    std::erase_if(source.units, [&](compile::SourceFile unit) {
        const bool is_left_out = included.contains(unit.path) || intake::is_header(unit.path);
        if (is_left_out) {
            unit.path.erase(0, compile::kHere.size());
            source.headers.push_back(std::move(unit));
        }
        return is_left_out;
    });
}

Driver provided_files(const Problem& problem, const fs::path& folder,
                      const Languages& languages) try {
    Driver files = folder.empty() ? Driver() : all_files_in(problem, folder, languages);
    for (compile::SourceFile& file : files) {
        file.is_provided = true;
        if (languages.of_file(file.path) != nullptr) {
            file.text = clean_text(file.text, file.path);
        } else {
            file.is_data = !intake::is_header(file.path);
        }
    }
    return files;
} catch (const UserError& error) {  // the files are the problem's
    throw JudgeError(error.text());
}

void keep_to_language(Driver& files, const Language& language, const Languages& languages) {
    std::erase_if(files, [&](const compile::SourceFile& file) {
        const Language* other = languages.of_file(file.path);
        return other != nullptr ? other->extensions != language.extensions
                                : intake::is_header(file.path) && !language.is_native();
    });
}

}  // namespace

Driver read_driver(const Problem& problem, const Language& language, const Languages& languages) {
    fs::path chosen;
    for (const auto& [code, folder] : problem.drivers) {
        const Language* named = languages.named(code);
        if ((named != nullptr && named->extensions == language.extensions) ||
            (code == "default" && chosen.empty())) {
            chosen = folder;
        }
    }
    // Folders that are named after no language are packages.
    if (!problem.submit.empty() && !problem.drivers.empty() &&
        std::ranges::none_of(problem.drivers, [&](const auto& entry) {
            return entry.first == "default" || languages.named(entry.first) != nullptr;
        })) {
        chosen = problem.drivers.begin()->second.parent_path();
    }
    Driver driver = provided_files(problem, chosen, languages);
    if (!problem.submit.empty()) {
        keep_to_language(driver, language, languages);
    }
    return driver;
}

Driver read_library(const Problem& problem, const Language& language, const Languages& languages) {
    Driver library = provided_files(problem, problem.library, languages);
    keep_to_language(library, language, languages);
    return library;
}

void drop_copies_of(const Driver& library, Source& source) {
    if (library.empty()) {
        return;
    }
    // Students hand in their copy of it, perhaps an old one.
    const std::string main = source.units.front().path;
    const auto is_a_copy = [&](const compile::SourceFile& own) {
        const fs::path path = fs::path(own.path).lexically_normal();
        return own.path != main &&
               std::ranges::any_of(library, [&](const compile::SourceFile& file) {
                   return path == file.path || path.filename() == file.path;
               });
    };
    for (auto* files : {&source.units, &source.spare_units, &source.headers}) {
        std::erase_if(*files, is_a_copy);
    }
}

void add_library(Source& source, const Driver& library, const Languages& languages) {
    if (library.empty()) {
        return;
    }
    drop_copies_of(library, source);
    const std::string main = source.units.front().path;
    bool is_used = false;
    for (const auto* files : {&source.units, &source.spare_units, &source.headers}) {
        for (const compile::SourceFile& own : *files) {
            is_used |= std::ranges::any_of(library, [&](const compile::SourceFile& file) {
                return contains(own.text, fs::path(file.path).stem().string());
            });
        }
    }
    // In Java a name may be that of the program's own class, so only a build can tell.
    is_used = is_used && (source.language->is_native() || !source.spare_units.empty());
    for (compile::SourceFile file : library) {
        if (fs::path(main).lexically_normal() == file.path) {
            continue;
        }
        if (languages.of_file(file.path) == nullptr || source.language->interpreted) {
            source.headers.push_back(std::move(file));
            continue;
        }
        // A program that does without it may have functions of the same names.
        file.path.insert(0, compile::kHere);
        (is_used ? source.units : source.spare_units).push_back(std::move(file));
    }
    if (source.language->is_native()) {
        leave_out_included_units(source);
    }
}

Source with_driver(Source source, const Driver& driver, const Languages& languages) {
    // The driver may import the solution by its own name, or replace it.
    if (std::string& path = source.units.front().path;
        !driver.empty() && !path.starts_with(compile::kHere)) {
        path = std::string(compile::kHere) + source.name;
    }
    const bool is_named_by_problem = !source.units.front().own_name.empty();
    for (const compile::SourceFile& file : driver) {
        const std::string unit_path = std::string(compile::kHere) + file.path;
        const auto is_same = [&](const compile::SourceFile& old) {
            return old.path == file.path || old.path == unit_path;
        };
        std::erase_if(source.headers, is_same);
        std::erase_if(source.spare_units, is_same);
        if (languages.of_file(file.path) != source.language) {
            source.headers.push_back(file);
            continue;
        }
        auto unit = std::ranges::find_if(source.units, is_same);
        unit = unit != source.units.end() ? unit : source.units.emplace(unit);
        *unit = {.path = unit_path, .text = file.text, .is_provided = true};
        if (!source.language->is_native() &&
            (intake::is_called_main(file.path) ||
             (is_named_by_problem && is_only_start(file, driver, *source.language)))) {
            std::rotate(source.units.begin(), unit, unit + 1);
            source.name = is_named_by_problem ? source.name : file.path;
        }
    }
    if (is_named_by_problem && source.language->is_native()) {
        leave_out_included_units(source);
    } else if (is_named_by_problem && source.units.front().is_provided &&
               syntax::family_of(*source.language) == syntax::Family::kPython) {
        compile::quieten_imports(source);
    }
    return source;
}

}  // namespace judge::engine
