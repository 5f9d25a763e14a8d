// From a submission to the files of a build.

#include <algorithm>
#include <climits>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "intake/file_names.hpp"
#include "intake/intake.hpp"
#include "intake/named_files.hpp"
#include "intake/project.hpp"
#include "intake/signposts.hpp"

namespace judge::intake {
namespace {

// Of several classes with a main(), the build starts the one that its first file is named after.
void name_after_main_class(compile::SourceFile& unit, const syntax::Outline& outline,
                           const fs::path& own_name, const std::string& entry_point) {
    using MainClass = syntax::Outline::MainClass;
    const std::vector<MainClass>& classes = outline.main_classes;
    const auto called = [&](const std::string& name) {
        return std::ranges::find(classes, name, &MainClass::name);
    };
    for (const auto chosen :
         {called(entry_point.substr(entry_point.rfind('.') + 1)),
          std::ranges::find(classes, true, &MainClass::is_public), called(own_name.stem()),
          called("Main"), classes.size() == 1 ? classes.begin() : classes.end()}) {
        if (chosen != classes.end()) {
            unit.path = fs::path(unit.path).replace_filename(chosen->name + ".java");
            return;
        }
    }
    std::vector<std::string> names;
    std::ranges::transform(classes, std::back_inserter(names), &MainClass::name);
    throw UserError(say("intake.main_classes", own_name.string(), list_of_names(names)));
}

void require_room(const Source& source) {
    std::set<fs::path> paths;
    for (const auto* files : {&source.units, &source.spare_units, &source.headers}) {
        for (const compile::SourceFile& file : *files) {
            const fs::path path = fs::path(file.path).lexically_normal();
            const auto is_too_long = [](const fs::path& part) {
                return part.native().size() > NAME_MAX;
            };
            if (!paths.insert(path).second || std::ranges::any_of(path, is_too_long)) {
                throw UserError(say("intake.name_clash", path.string()));
            }
        }
    }
    const auto holds_next = [](const fs::path& a, const fs::path& b) { return is_within(b, a); };
    if (const auto clash = std::ranges::adjacent_find(paths, holds_next); clash != paths.end()) {
        throw UserError(say("intake.name_clash", clash->string()));
    }
    if (paths.size() > kMaxProgramFiles) {
        throw UserError(say("intake.too_many_files", kMaxProgramFiles));
    }
}

compile::SourceFile unit_of(const Project::File& file) {
    return {std::string(compile::kHere) + file.path(),
            clean_text(file.found->bytes.value_or(""), file.path())};
}

void add_parts(Source& source, const Project& project) {
    const Project::Parts parts = project.parts_of(*project.files().front());
    Places places;
    for (const Project::File* file : project.files()) {
        places.emplace_back(file, file->path());
        const std::string& bytes = file->found->bytes.value_or("");
        if (std::ranges::count(parts.units, file) != 0) {
            if (file->language != source.language) {
                throw UserError(say("intake.two_languages", source.name, file->path(),
                                    source.language->name, file->language->name));
            }
            source.units.push_back(unit_of(*file));
        } else if (std::ranges::count(parts.spare_units, file) != 0) {
            source.spare_units.push_back({std::string(compile::kHere) + file->path(), bytes});
        } else {
            // One that is saved as UTF-16 is refused by name, as a source is.
            source.headers.push_back({file->path(), std::ranges::count(parts.others, file) != 0
                                                        ? clean_text(bytes, file->path())
                                                        : bytes});
        }
    }
    std::ranges::move(signposts_for(places), std::back_inserter(source.headers));
}

Source source_of_several(const Submission& submission, const Languages& languages) {
    const SubmittedProject submitted(submission, languages);
    Source source{.language = &compile::language_of(submission.name(), languages),
                  .name = submission.name(),
                  .hash = submitted.hash};
    add_parts(source, submitted.project);
    return source;
}

Source within_limits(Source source, const IntakeOptions& options) {
    require_room(source);
    Bytes size = 0;
    for (const compile::SourceFile& unit : source.units) {
        size += unit.text.size();
    }
    if (size > compile::kMaxSourceSize && !options.listing.is_problems) {
        throw UserError(say("intake.too_long", format_size(compile::kMaxSourceSize)));
    }
    return source;
}

}  // namespace

Source source_of(const Submission& submission, const Languages& languages,
                 const IntakeOptions& options) {
    if (!options.wanted.empty()) {
        return within_limits(source_of_named_files(submission, languages, options), options);
    }
    const SubmittedFile& main = submission.files.front();
    Source source =
        submission.files.size() > 1
            ? within_limits(source_of_several(submission, languages), options)
            : compile::source_from_bytes(main.name, main.bytes, languages,
                                         options.listing.is_problems ? compile::kMaxProgramFileSize
                                                                     : compile::kMaxSourceSize);
    source.language = options.language != nullptr ? options.language : source.language;
    if (syntax::family_of(*source.language) == syntax::Family::kJava) {
        const syntax::Outline outline =
            syntax::outline_of(main.name, main.bytes, syntax::Family::kJava);
        if (outline.main_classes.size() > (source.units.size() > 1 ? 0 : 1)) {
            name_after_main_class(source.units.front(), outline, main.name, options.entry_point);
        }
    }
    return source;
}

}  // namespace judge::intake
