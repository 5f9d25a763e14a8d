#include "web/pages/student/workspace.hpp"

#include "base/strings.hpp"
#include "intake/intake.hpp"

namespace judge {

Desk desk_of(const Visit& visit) {
    return {visit.site.store, visit.user->id, visit.problem_id()};
}

TypedFiles typed_files(const Visit& visit, const std::string& problem) {
    const Languages& languages = visit.site.judging.engine().languages;
    const Language* language = languages.named(visit.field("language"));
    TypedFiles files;
    for (std::string number; files.empty() || visit.request.form.contains("source" + number);
         number = "-" + std::to_string(files.size())) {
        const std::string name = visit.field("name" + number);
        // Without JavaScript, the name is still that of the language that the page began with.
        const Language* named = languages.of_file(name);
        const bool is_outdated =
            !visit.request.form.contains("source-1") && named != nullptr && named != language;
        // A browser sends a text area's lines with CRLF.
        files.push_back({!name.empty() && !is_outdated
                             ? name
                             : problem + (language != nullptr ? language->extensions.front() : ""),
                         replace_all(visit.field("source" + number), "\r\n", "\n")});
    }
    return files;
}

std::vector<FormField> as_uploads(const TypedFiles& files) {
    std::vector<FormField> uploads(files.size());
    std::ranges::transform(files, uploads.begin(), [](const SubmittedFile& file) {
        return FormField{file.bytes, file.name};
    });
    return uploads;
}

TypedFiles editable_files(const Submission& submission) {
    TypedFiles files;
    for (const ShownFile& file : shown_files(submission)) {
        if (!file.note.empty()) {
            throw UserError(file.note);
        }
        files.push_back({file.name, replace_all(file.text, "\r\n", "\n")});
    }
    return files;
}

void keep_typed_draft(const Visit& visit) {
    const Language* language = visit.site.judging.engine().languages.named(visit.field("language"));
    const std::optional<Id> version = parse_id(visit.field("version"));
    if (language == nullptr || !version) {
        return;
    }
    const Desk desk = desk_of(visit);
    const TypedFiles files = typed_files(visit, visit.problem_id());
    const SavedDraft before = desk.drafts()[language->id];
    // Nobody can be asked which to keep, so both are.
    const bool displaces =
        before.files != files && (before.version != *version || !visit.field("restored").empty());
    desk.save(language->id,
              {before.version, files, displaces ? std::optional(before.files) : std::nullopt});
}

}  // namespace judge
