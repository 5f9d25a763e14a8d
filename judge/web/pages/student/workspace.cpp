#include "web/pages/student/workspace.hpp"

#include "base/strings.hpp"
#include "engine/score.hpp"
#include "intake/coding_line.hpp"
#include "intake/file_names.hpp"
#include "intake/intake.hpp"
#include "intake/named_files.hpp"
#include "problem/driven.hpp"
#include "problem/phrases.hpp"
#include "web/exam_clock.hpp"
#include "web/hand_in.hpp"
#include "web/own_input.hpp"

namespace judge::web {
namespace {

// The problem's own files may be left out: a lab's main(), say, is only there to try things.
bool is_given(const RequestContext& context, const Language& language, const std::string& name) {
    const std::shared_ptr<Revision> revision =
        context.site.judging.revisions().find(context.problem_id());
    if (!revision) {
        return true;  // it cannot be told, and work is taken even while its problem is out of order
    }
    const Problem& problem = revision->problem();
    return std::ranges::count(starter_files(context, problem, language), name,
                              &intake::SubmittedFile::name) != 0 ||
           std::ranges::count(problem::intake_options(problem, {}).provided, name) != 0;
}

// A folder may hold anything, but whoever typed in a tab meant it to count.
void require_all_taken(const RequestContext& context, const std::vector<FormField>& tabs) {
    const TakenWork work = take_work(context, context.problem_id(), tabs, "");
    for (const FormField& tab : tabs) {
        const std::string& name = tab.file_name;
        if (trim(tab.value).empty() ||
            std::ranges::count(work.submission.files, tab.value, &intake::SubmittedFile::bytes) !=
                0 ||
            is_given(context, *work.language, name)) {
            continue;
        }
        const bool is_source = context.site.judging.engine().languages.of_file(name) != nullptr ||
                               intake::is_header(name);
        throw UserError(
            is_source ? say("site.draft.unused", name, work.submission.name())
                      : say("site.draft.no_ending", name,
                            fs::path(name).stem().string() + work.language->extensions.front()));
    }
}

// Nobody can be asked which to keep, so both are, unless this was typed on what is saved.
void save_unasked(const RequestContext& context, const std::string& language,
                  const store::TypedFiles& files, std::optional<Id> base) {
    const store::DraftStore saved = drafts_of(context);
    const store::SavedDraft before = saved.drafts()[language];
    if (before.files != files) {
        saved.save(language, {before.version, files,
                              std::vector(before.version == base ? 0 : 1, before.files)});
        keep_exam_draft(context, language, files);
    }
}

}  // namespace

store::DraftStore drafts_of(const RequestContext& context) {
    return {context.site.store, context.user->id, context.problem_id()};
}

store::TypedFiles starter_files(const RequestContext& context, const Problem& problem,
                                const Language& language) {
    const Languages& languages = context.site.judging.engine().languages;
    if (!engine::takes_language(problem, language, languages)) {
        return {};
    }
    store::TypedFiles files;
    const std::string usual = problem.id + language.extensions.front();
    for (const problem::StarterFile& starter : problem::starters_in(problem, language, languages)) {
        files.push_back(
            {starter.name.empty() ? usual : starter.name,
             problem::starter_in_locale(
                 problem, read_text_file(starter.path, compile::kMaxSourceSize), context.locale)});
    }
    if (files.empty()) {
        for (const std::string& name :
             intake::wanted_in(language, languages, problem::intake_options(problem))) {
            files.push_back({name, ""});
        }
    }
    if (files.empty()) {
        files.push_back({usual, ""});
    }
    return files;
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
        files.push_back({!name.empty() && !is_outdated
                             ? name
                             : problem + (language != nullptr ? language->extensions.front() : ""),
                         context.text_area("source" + number)});
    }
    return files;
}

std::vector<FormField> typed_uploads(const RequestContext& context) {
    std::vector<FormField> uploads;
    for (const intake::SubmittedFile& file : typed_files(context, context.problem_id())) {
        uploads.push_back({intake::declared_as_utf8(file).bytes, file.name});
    }
    if (uploads.size() > 1) {
        require_all_taken(context, uploads);
    }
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
    if (language != nullptr && version) {
        save_unasked(context, language->id, typed_files(context, context.problem_id()),
                     context.field("restored").empty() ? version : std::nullopt);
    }
    // The script, which names the part of the page that it wants, saves its drafts apart.
    if (context.request.form.contains("input") && context.field("part").empty()) {
        save_unasked(context, store::kInputDraft, typed_input(context),
                     parse_id(context.field("input_version")));
    }
}

}  // namespace judge::web
