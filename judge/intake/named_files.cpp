#include "intake/named_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "intake/file_names.hpp"
#include "intake/java_packages.hpp"
#include "intake/signposts.hpp"
#include "syntax/blanking.hpp"

namespace judge::intake {
namespace {

using NamedFile = const Project::File*;

std::string lower_name(std::string_view path) {
    return to_lower(syntax::last_name_in(path));
}

bool is_among_names(const std::vector<std::string>& names, NamedFile file) {
    return std::ranges::count(names, lower_name(file->path()), lower_name) != 0;
}

// Headers alone neither start a program nor choose its language.
bool provides_sources(const IntakeOptions& options, const Languages& languages) {
    return std::ranges::any_of(options.provided, [&](const std::string& name) {
        return languages.of_file(name) != nullptr;
    });
}

// One language's wanted files, and what was found for each.
struct Matching {
    const Language* language = nullptr;
    std::vector<std::string> wanted;
    Project::Files found;  // null where there is none
    size_t by_name = 0;
    Project::Files rivals;  // for a name, with nothing to decide between them

    size_t missing() const { return static_cast<size_t>(std::ranges::count(found, nullptr)); }
    auto rank() const { return std::tuple(missing() == 0, by_name, wanted.size() - missing()); }
};

class Matcher {
public:
    Matcher(const Project& project, const Languages& languages, const IntakeOptions& options)
        : project_(project), languages_(languages), options_(options) {}

    Matching best() const {
        std::vector<Matching> all;
        for (const Language& language : languages_.all()) {
            if (Matching matching = match(language); !matching.wanted.empty()) {
                all.push_back(std::move(matching));
            }
        }
        std::ranges::stable_sort(all, std::greater(), &Matching::rank);
        if (all.empty() ||
            (all.front().missing() == all.front().wanted.size() && all.front().rivals.empty())) {
            throw UserError(say("intake.none_wanted", list_of_names(options_.wanted)));
        }
        Matching& first = all.front();
        if (all.size() > 1 && first.missing() == 0 && all[1].rank() == first.rank() &&
            all[1].found != first.found) {
            first.rivals = {first.found.front(), all[1].found.front()};
        }
        if (!first.rivals.empty()) {
            std::vector<std::string> paths;
            std::ranges::transform(first.rivals, std::back_inserter(paths), &Project::File::path);
            throw UserError(say("intake.ambiguous", list_of_names(paths)));
        }
        if (const auto lacking = std::ranges::find(first.found, nullptr);
            lacking != first.found.end()) {
            throw UserError(say("intake.wanted_missing",
                                first.wanted[static_cast<size_t>(lacking - first.found.begin())],
                                list_of_names(first.wanted)));
        }
        return first;
    }

private:
    Matching match(const Language& language) const {
        Matching matching{&language, wanted_in(language, languages_, options_)};
        for (const std::string& name : matching.wanted) {
            Project::Files files = project_.files();
            const auto keep = [&](auto is_likelier) {
                Project::Files kept;
                std::ranges::copy_if(files, std::back_inserter(kept), is_likelier);
                files = kept.empty() ? files : kept;
                return !kept.empty();
            };
            const bool has_name =
                keep([&](NamedFile file) { return is_meant_for(file, name, matching); });
            if (has_name) {
                const auto fit = [&](NamedFile file) { return likeness(file->path(), name); };
                keep([](NamedFile file) { return !is_old_copy(file->path()); });
                const auto best = fit(*std::ranges::max_element(files, {}, fit));
                keep([&](NamedFile file) { return fit(file) == best; });
            } else {
                std::erase_if(files,
                              [&](NamedFile file) { return !may_stand_for(file, name, matching); });
                // As a browser or Canvas renames a second upload: "queue (1).h", "queue-1.h".
                keep([&](NamedFile file) {
                    return lower_name(file->path())
                        .starts_with(to_lower(fs::path(name).stem().string()));
                });
                keep([&](NamedFile file) { return !is_among_names(options_.provided, file); });
                keep([&](NamedFile file) { return is_header(file->path()) == is_header(name); });
                keep([](NamedFile file) { return !file->outline.uses_test_framework; });
                keep([](NamedFile file) { return !file->outline.starts; });
            }
            keep([](NamedFile file) { return !is_old_copy(file->path()); });
            keep([&](NamedFile file) {
                return contains(folded_name(file->path()), folded_name(options_.problem));
            });
            const bool is_clear = std::ranges::all_of(files, [&](NamedFile file) {
                return file->found->bytes == files.front()->found->bytes;
            });
            matching.rivals = is_clear ? matching.rivals : files;
            matching.found.push_back(files.empty() ? nullptr : files.front());
            matching.by_name += has_name ? 1 : 0;
        }
        return matching;
    }

    // Of wanted files with one last name, its folders must tell which it is.
    static bool is_meant_for(NamedFile file, const std::string& name, const Matching& matching) {
        return lower_name(file->path()) == lower_name(name) &&
               std::ranges::all_of(matching.wanted, [&](const std::string& other) {
                   return other == name ||
                          likeness(file->path(), other) < likeness(file->path(), name);
               });
    }

    // A lone file may have any name, and be a header or not.
    bool may_stand_for(NamedFile file, const std::string& name, const Matching& matching) const {
        const bool is_own_header = is_header(file->path()) && matching.language->is_native();
        const bool is_lone = project_.files().size() == 1;
        return (is_own_header || file->language == matching.language) &&
               (matching.wanted.size() == 1 || is_own_header == is_header(name)) &&
               !is_among_names(matching.wanted, file) &&
               (is_lone || !is_among_names(options_.provided, file)) &&
               std::ranges::count(matching.found, file) == 0;
    }

    const Project& project_;
    const Languages& languages_;
    const IntakeOptions& options_;
};

// Whether it would be taken for a file that is not the student's, or for a wanted one.
bool would_stand_in(NamedFile helper, const fs::path& place, const Matching& matching,
                    const IntakeOptions& options) {
    // Python prefers a package to a module of the same name.
    const bool is_package = place.filename() == "__init__.py";
    const fs::path name = is_package ? place.parent_path().concat(".py") : place;
    const bool is_code = helper->language != nullptr || is_header(place);
    const auto is_in = [&](const std::vector<std::string>& names) {
        return std::ranges::count(names, lower_name(name.native()), lower_name) != 0;
    };
    return is_in(options.provided) || is_in(matching.wanted) ||
           std::ranges::count(matching.wanted, place.string()) != 0 || is_frameworks_file(place) ||
           (!is_code && is_in_judges_folder(place));
}

// A helper keeps its way from the nearest wanted file, as far as that stays in the build's folder.
fs::path place_of_helper(NamedFile helper, const Matching& matching) {
    const auto nearest = std::ranges::min_element(matching.found, {}, [&](NamedFile file) {
        return steps_between(file->path(), helper->path());
    });
    const fs::path wanted = matching.wanted[static_cast<size_t>(nearest - matching.found.begin())];
    const fs::path root = "/";
    const fs::path way =
        (root / helper->path()).lexically_relative((root / (*nearest)->path()).parent_path());
    return (root / wanted.parent_path() / way).lexically_normal().relative_path();
}

// The wanted files, and then those that they use.
Places with_helpers(const Matching& matching, const IntakeOptions& options) {
    Places places;
    for (size_t i = 0; i < matching.wanted.size(); ++i) {
        places.emplace_back(matching.found[i], matching.wanted[i]);
    }
    std::set<NamedFile> seen(matching.found.begin(), matching.found.end());
    for (size_t next = 0; next < places.size(); ++next) {
        const NamedFile user = places[next].first;
        for (const NamedFile used : user->used) {
            if (!seen.insert(used).second ||
                (used->language != nullptr && used->language != matching.language)) {
                continue;
            }
            const fs::path place = place_of_helper(used, matching);
            if (would_stand_in(used, place, matching, options)) {
                continue;
            }
            if (is_in_judges_folder(place)) {
                throw UserError(say("intake.judges_folder", used->path(), place.begin()->string()));
            }
            places.emplace_back(used, place);
        }
    }
    return places;
}

// Without what would clash with the driver.
std::string text_beside_driver(const std::string& text, syntax::Family family,
                               const IntakeOptions& options) {
    if (family != syntax::Family::kJava) {
        return family == syntax::Family::kC ? syntax::without_main(text) : text;
    }
    syntax::Outline::Names classes;
    for (const fs::path name : options.provided) {
        if (name.extension() == ".java") {
            classes.insert(name.stem());
        }
    }
    return syntax::without_classes(text, classes);
}

}  // namespace

std::vector<std::string> wanted_in(const Language& language, const Languages& languages,
                                   const IntakeOptions& options) {
    const auto is_own = [&](const std::string& name) {
        return languages.of_file(name) == &language;
    };
    const bool is_offered = std::ranges::any_of(
        provides_sources(options, languages) ? options.provided : options.wanted, is_own);
    std::vector<std::string> names;
    std::ranges::copy_if(options.wanted, std::back_inserter(names), [&](const std::string& name) {
        return is_offered && (is_own(name) || (is_header(name) && language.is_native()));
    });
    std::stable_partition(names.begin(), names.end(), is_own);
    return names;
}

Project::Files choose_named_files(const Project& project, const Languages& languages,
                                  const IntakeOptions& options) {
    Project::Files files;
    for (const auto& [file, place] :
         with_helpers(Matcher(project, languages, options).best(), options)) {
        files.push_back(file);
    }
    return files;
}

Source source_of_named_files(const Submission& submission, const Languages& languages,
                             const IntakeOptions& options) {
    const SubmittedProject submitted(submission, languages);
    const Matching matching = Matcher(submitted.project, languages, options).best();
    const Places places = with_helpers(matching, options);
    std::set<NamedFile> included;
    for (const auto& [user, place] : places) {
        for (const auto& [include, target] : user->included) {
            included.insert(target);
        }
    }
    Source source{.language = matching.language,
                  .name = matching.found.front()->path(),
                  .hash = submitted.hash};
    const syntax::Family family = syntax::family_of(*source.language);
    const bool has_driver = provides_sources(options, languages);
    for (const auto& [file, place] : places) {
        std::string text = clean_text(file->found->bytes.value_or(""), file->path());
        text = has_driver ? text_beside_driver(text, family, options) : text;
        if (source.units.empty() ||
            (languages.of_file(place) != nullptr && !included.contains(file))) {
            source.units.push_back(
                {std::string(compile::kHere) + place.string(), std::move(text), file->path()});
        } else {
            source.headers.push_back({place, std::move(text), file->path()});
        }
    }
    for (compile::SourceFile& signpost : signposts_for(places)) {
        if (!is_frameworks_file(signpost.path) && !is_in_judges_folder(signpost.path)) {
            signpost.is_provided = true;
            source.headers.push_back(std::move(signpost));
        }
    }
    if (has_driver && family == syntax::Family::kJava) {
        fit_java_packages(source.units, matching.wanted.size(), options.driver_files);
    }
    return source;
}

}  // namespace judge::intake
