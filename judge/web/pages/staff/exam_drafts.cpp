#include "web/pages/staff/exam_drafts.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "intake/coding_line.hpp"
#include "intake/intake.hpp"
#include "web/change.hpp"
#include "web/hand_in.hpp"
#include "web/handlers.hpp"

namespace judge::web {
namespace {

// The problem's own files may have been left out of it.
bool was_made_of(const Submission& submission, const store::TypedFiles& typed) {
    return std::ranges::all_of(intake::shown_files(submission), [&](const intake::ShownFile& file) {
        return std::ranges::count(typed, replace_all(file.text, "\r\n", "\n"),
                                  &intake::SubmittedFile::bytes) != 0;
    });
}

store::Deed hand_in_draft(const RequestContext& context, Store& store, const term::User& student,
                          const std::string& problem, const TakenWork& work) {
    const std::optional<store::SavedDraft> draft =
        unsent_draft(context, store, student.id, problem);
    if (!draft) {
        return {};
    }
    const Id id = store.add_submission(
        {student.id, problem, work.submission, draft->time, work.language->id});
    if (context.policy().terms(student.id, problem).rules->attempts != 0) {
        store.add_decision({.user = student.id,
                            .problem = problem,
                            .kind = term::Decision::Kind::kCount,
                            .submission = id,
                            .author = context.user->id});
    }
    const bool last_counts = context.policy().terms(student.id, problem).rules->last_counts;
    return {say("exam.log.draft", name_and_login(student), problem),
            {say(last_counts ? "exam.effect.draft_last" : "exam.effect.draft_best",
                 name_and_login(student))}};
}

}  // namespace

std::optional<store::SavedDraft> unsent_draft(const RequestContext& context, Store& store,
                                              Id student, const std::string& problem) {
    const std::optional<term::ExamClock>& clock = context.policy().terms(student, problem).clock;
    if (!clock || !clock->sitting || clock->is_running(context.request.arrived)) {
        return std::nullopt;
    }
    store::SavedDraft latest;
    for (const auto& [language, draft] : store::DraftStore(store, student, problem).exam_drafts()) {
        latest = draft.time > latest.time && draft.time <= clock->ends ? draft : latest;
    }
    if (latest.files.empty()) {
        return std::nullopt;
    }
    for (const term::StoredSubmission& sent :
         store.submissions({.user = student, .problem = problem})) {
        if (sent.time <= clock->ends && was_made_of(store.files(sent.id), latest.files)) {
            return std::nullopt;
        }
    }
    return latest;
}

namespace handlers {

HttpResponse exam_draft(RequestContext& context) {
    const term::User student = context.person(context.parts.at(0));
    const std::string problem = context.query("problem");
    Json data{{"id", student.id}, {"problem", problem}, {"files", Json::array()}};
    if (const auto draft = unsent_draft(context, context.site.store, student.id, problem)) {
        data["saved"] = time_data(draft->time);
        for (const intake::SubmittedFile& file : draft->files) {
            data["files"].push_back({{"file_name", file.name}, {"text", file.bytes}});
        }
    }
    return context.page("exam_draft", say("exam.draft_of", name_and_login(student), problem),
                        std::move(data));
}

HttpResponse count_exam_draft(RequestContext& context) {
    const term::User student = context.person(context.parts.at(0));
    const std::string problem = context.field("problem");
    const std::optional<store::SavedDraft> draft =
        unsent_draft(context, context.site.store, student.id, problem);
    const std::string exam = context.policy().terms(student.id, problem).rules->id;
    if (!draft || context.field("confirm") == "no") {
        return redirect_to(exam.empty() ? path_of_person(student.id) : "/staff/exams/" + exam,
                           "unchanged");
    }
    std::vector<FormField> uploads;
    for (const intake::SubmittedFile& file : draft->files) {
        uploads.push_back({intake::declared_as_utf8(file).bytes, file.name});
    }
    const TakenWork work = take_work(context, problem, std::move(uploads), "");
    const auto apply = [&](Store& store) {
        return hand_in_draft(context, store, student, problem, work);
    };
    const std::optional<HttpResponse> question = apply_or_ask(context, {apply, {student.id}});
    context.site.judging.wake();
    return question.value_or(redirect_to("/staff/exams/" + exam, "saved"));
}

}  // namespace handlers
}  // namespace judge::web
