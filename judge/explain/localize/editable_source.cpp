#include "explain/localize/editable_source.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/pattern.hpp"
#include "engine/student_files.hpp"

namespace judge::explain {
namespace {

bool holds_code(std::string_view path, const Language& language) {
    const std::string extension = fs::path(path).extension().string();
    return std::ranges::count(language.extensions, extension) != 0 ||
           (language.is_native() &&
            (extension.starts_with(".h") || extension == ".inl" || extension == ".tpp"));
}

// As the student knows it. Empty for a driver's file.
std::optional<std::string> name_in(const Source& solution, const compile::SourceFile& file) {
    for (const engine::StudentFile& own : engine::student_files(solution)) {
        if (!file.is_provided && own.text == file.text &&
            (own.is_main ||
             (file.path.ends_with(own.path) && holds_code(own.path, *solution.language)))) {
            return std::string(own.name);
        }
    }
    return std::nullopt;
}

}  // namespace

EditableSource::EditableSource(Revision& revision, const Source& solution)
    : EditableSource(revision, solution, revision.tools().with_driver(solution)) {}

EditableSource::EditableSource(Revision& revision, const Source& solution, Source whole)
    : revision_(revision), source_(std::move(whole)) {
    for (const auto* files : {&source_.units, &source_.spare_units, &source_.headers}) {
        for (const compile::SourceFile& file : *files) {
            std::optional<std::string> name = name_in(solution, file);
            std::optional<syntax::Code> code =
                name ? syntax::Code::of(file.text, language().extensions.front()) : std::nullopt;
            if (name && code && code->size() != 0 && code->size() <= mutate::kMaxLexemesToEdit) {
                files_.push_back({std::move(*name), file.path, syntax::ReadCode(std::move(*code))});
            }
        }
    }
}

Source EditableSource::with_texts(const std::map<size_t, std::string>& texts) const {
    Source source = source_;
    source.name = source.units.front().path;
    for (auto* files : {&source.units, &source.spare_units, &source.headers}) {
        for (compile::SourceFile& file : *files) {
            file.own_name.clear();  // errors are read by the paths of the build
            for (const auto& [number, text] : texts) {
                if (files_[number].path == file.path) {
                    file.text = text;
                }
            }
        }
    }
    return source;
}

Source EditableSource::with(const mutate::Edit& edit) const {
    return with_texts(
        {{edit.file, mutate::with_patches(files_[edit.file].read.code.source(), edit.patches)}});
}

std::vector<SourceLine> EditableSource::lines_in(std::string_view error_lines) const {
    std::vector<SourceLine> lines;
    for (const std::string_view place : split_lines(error_lines)) {
        const size_t colon = place.rfind(':');
        const size_t line = engine::line_number(place.substr(colon + 1));
        for (size_t file = 0; file < files_.size(); ++file) {
            if (line != 0 && fs::path(place.substr(0, colon)).lexically_normal() ==
                                 fs::path(files_[file].path).lexically_normal()) {
                lines.push_back({file, line});
            }
        }
    }
    return lines;
}

Suspect EditableSource::suspect_at(SourceLine spot, FaultKind kind, Text message) const {
    const File& file = files_[spot.file];
    return {.file = file.name,
            .line = spot.line,
            .kind = kind,
            .source_line = std::string(engine::line_at(file.read.code.source(), spot.line)),
            .message = std::move(message)};
}

}  // namespace judge::explain
