#include "intake/named_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "intake/file_names.hpp"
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
                keep([&](NamedFile file) { return lower_name(file->path()) == lower_name(name); });
            if (!has_name) {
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

Project::Files with_helpers(const Matching& matching, const IntakeOptions& options) {
    Project::Files files = matching.found;
    for (size_t next = 0; next < files.size(); ++next) {
        for (const NamedFile used : files[next]->used) {
            // Without a driver, the program may well start in one of them.
            if (std::ranges::count(files, used) == 0 && !is_among_names(options.provided, used) &&
                !is_among_names(matching.wanted, used) &&
                (used->language == nullptr || used->language == matching.language)) {
                files.push_back(used);
            }
        }
    }
    return files;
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
    return with_helpers(Matcher(project, languages, options).best(), options);
}

Source source_of_named_files(const Submission& submission, const Languages& languages,
                             const IntakeOptions& options) {
    const SubmittedProject submitted(submission, languages);
    const Matching matching = Matcher(submitted.project, languages, options).best();
    const Project::Files files = with_helpers(matching, options);
    syntax::Outline::Names classes;
    for (const std::string& name : options.provided) {
        classes.insert(fs::path(name).stem());
    }
    Source source{
        .language = matching.language, .name = files.front()->path(), .hash = submitted.hash};
    const fs::path folder = fs::path(source.name).parent_path();
    for (size_t i = 0; i < files.size(); ++i) {
        const std::string& own_name = files[i]->path();
        const std::string path = i < matching.wanted.size()
                                     ? matching.wanted[i]
                                     : fs::path(own_name).lexically_proximate(folder).string();
        std::string text = clean_text(files[i]->found->bytes.value_or(""), own_name);
        if (provides_sources(options, languages)) {
            text = syntax::without_main(text, syntax::family_of(*source.language), classes);
        }
        const bool is_included = std::ranges::any_of(files, [&](NamedFile user) {
            return std::ranges::any_of(
                user->included, [&](const auto& include) { return include.second == files[i]; });
        });
        if (i == 0 || (languages.of_file(path) != nullptr && !is_included)) {
            source.units.push_back({std::string(compile::kHere) + path, std::move(text), own_name});
        } else if (!path.starts_with("..")) {
            source.headers.push_back({path, std::move(text), own_name});
        }
        // The student's other files know it by the student's name.
        if (const std::string known(syntax::last_name_in(own_name));
            is_included && i < matching.wanted.size() && known != path) {
            source.headers.push_back(
                {.path = known, .text = "#include \"" + path + "\"\n", .is_provided = true});
        }
    }
    return source;
}

}  // namespace judge::intake
