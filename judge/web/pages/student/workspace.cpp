#include "web/pages/student/workspace.hpp"

#include "base/strings.hpp"
#include "intake/intake.hpp"

namespace judge::web {

store::DraftStore drafts_of(const RequestContext& context) {
    return {context.site.store, context.user->id, context.problem_id()};
}

store::TypedFiles typed_files(const RequestContext& context, const std::string& problem) {
    const Languages& languages = context.site.judging.engine().languages;
    const Language* language = languages.named(context.field("language"));
    store::TypedFiles files;
    for (std::string number; files.empty() || context.request.form.contains("source" + number);
         number = "-" + std::to_string(files.size())) {
        const std::string name = context.field("name" + number);
        // Without JavaScript, the name is still that of the language that the page began with.
        const Language* named = languages.of_file(name);
        const bool is_outdated =
            !context.request.form.contains("source-1") && named != nullptr && named != language;
        // A browser sends a text area's lines with CRLF.
        files.push_back({!name.empty() && !is_outdated
                             ? name
                             : problem + (language != nullptr ? language->extensions.front() : ""),
                         replace_all(context.field("source" + number), "\r\n", "\n")});
    }
    return files;
}

std::vector<FormField> as_uploads(const store::TypedFiles& files) {
    std::vector<FormField> uploads(files.size());
    std::ranges::transform(files, uploads.begin(), [](const intake::SubmittedFile& file) {
        return FormField{file.bytes, file.name};
    });
    return uploads;
}

store::TypedFiles editable_files(const Submission& submission) {
    store::TypedFiles files;
    for (const intake::ShownFile& file : intake::shown_files(submission)) {
        if (!file.note.empty()) {
            throw UserError(file.note);
        }
        files.push_back({file.name, replace_all(file.text, "\r\n", "\n")});
    }
    return files;
}

void keep_typed_draft(const RequestContext& context) {
    const Language* language =
        context.site.judging.engine().languages.named(context.field("language"));
    const std::optional<Id> version = parse_id(context.field("version"));
    if (language == nullptr || !version) {
        return;
    }
    const store::DraftStore saved = drafts_of(context);
    const store::TypedFiles files = typed_files(context, context.problem_id());
    const store::SavedDraft before = saved.drafts()[language->id];
    // Nobody can be asked which to keep, so both are.
    const bool displaces =
        before.files != files && (before.version != *version || !context.field("restored").empty());
    saved.save(language->id,
               {before.version, files, {displaces ? before.files : store::TypedFiles()}});
}

}  // namespace judge::web
