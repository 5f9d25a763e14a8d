#include "intake/rivals.hpp"

#include <algorithm>

#include "intake/file_names.hpp"

namespace judge::intake {

Rivals rivals_among(const Project::Files& files, const Project::File& main) {
    const syntax::Family family = syntax::family_of(*main.language);
    // The least is the likeliest.
    const auto doubt = [&](const Project::File* file) {
        const fs::path path = file->path();
        const bool is_misnamed = family == syntax::Family::kJava &&
                                 !file->outline.provides.contains(path.stem().native());
        return std::tuple(file != &main, is_old_copy(path), !file->is_listed, is_misnamed,
                          steps_between(path, main.path()));
    };
    Project::Files ranked;
    std::ranges::copy_if(files, std::back_inserter(ranked), [&](const Project::File* file) {
        return file->language == main.language &&
               (family != syntax::Family::kC || !file->outline.starts || file == &main);
    });
    std::ranges::stable_sort(ranked, {}, doubt);

    Rivals rivals;
    std::map<std::string_view, const Project::File*> definers;
    for (const Project::File* file : ranked) {
        const syntax::Outline::Names& own = file->outline.definitions;
        const auto shared =
            std::ranges::find_if(own, [&](const auto& name) { return definers.contains(name); });
        if (shared == own.end()) {
            for (const std::string& name : own) {
                definers[name] = file;
            }
            continue;
        }
        const Project::File* chosen = rivals.versions[file] = definers.at(*shared);
        if (doubt(chosen) == doubt(file) && chosen->found->bytes != file->found->bytes) {
            rivals.undecided.emplace_back(chosen, file);
        }
    }
    return rivals;
}

}  // namespace judge::intake
