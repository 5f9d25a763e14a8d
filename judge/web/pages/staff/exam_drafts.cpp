#include "web/pages/staff/exam_drafts.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "intake/coding_line.hpp"
#include "intake/intake.hpp"
#include "web/change.hpp"
#include "web/hand_in.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/class_marks.hpp"

namespace judge::web {
namespace {

// The problem's own files may have been left out of it.
bool was_made_of(const Submission& submission, const store::TypedFiles& typed) {
    return std::ranges::all_of(intake::shown_files(submission), [&](const intake::ShownFile& file) {
        return std::ranges::count(typed, replace_all(file.text, "\r\n", "\n"),
                                  &intake::SubmittedFile::bytes) != 0;
    });
}

// It has a value once the staff have decided on it. It names no id that a rename or a merge
// changes.
std::string decided_key(const store::SavedDraft& draft) {
    return "draft_decided/" +
           key_of(draft.time.time_since_epoch().count(), pack_json(store::files_json(draft.files)));
}

struct DraftToDecide {
    term::User student;
    std::string problem;
    std::string language;
    store::SavedDraft draft;
    std::optional<TakenWork> work;  // absent if it is left out
};

// The oldest first, since the last submission may be the one that counts.
void add_drafts(const RequestContext& context, const term::User& student,
                const std::string& problem, std::vector<DraftToDecide>& all) {
    const size_t first = all.size();
    for (const auto& [language, draft] :
         unsent_drafts(context, context.site.store, student.id, problem)) {
        all.push_back({student, problem, language, draft});
    }
    std::sort(all.begin() + static_cast<std::ptrdiff_t>(first), all.end(),
              [](const DraftToDecide& one, const DraftToDecide& other) {
                  return one.draft.time < other.draft.time;
              });
}

TakenWork work_in_draft(const RequestContext& context, const DraftToDecide& one) {
    std::vector<FormField> uploads;
    for (const intake::SubmittedFile& file : one.draft.files) {
        uploads.push_back({intake::declared_as_utf8(file).bytes, file.name});
    }
    return take_work(context, one.problem, std::move(uploads), "");
}

store::Deed decide_on_drafts(const RequestContext& context, Store& store,
                             const std::vector<DraftToDecide>& all, const ClassMarks& marks) {
    store::Deed deed;
    size_t handed_in = 0;
    size_t left_out = 0;
    bool last_counts = false;
    for (const DraftToDecide& one : all) {
        if (store.get(decided_key(one.draft))) {
            continue;
        }
        store.put(decided_key(one.draft), "yes");
        deed.words = deed.words + (deed.words.empty() ? "" : "\n") +
                     say(one.work ? "exam.log.draft" : "exam.log.left_out",
                         name_and_login(one.student), one.problem + " (" + one.language + ")");
        ++(one.work ? handed_in : left_out);
        if (!one.work) {
            continue;
        }
        const term::Assignment& exam = *context.policy().terms(one.student.id, one.problem).rules;
        const Id id = store.add_submission({one.student.id, one.problem, one.work->submission,
                                            one.draft.time, one.work->language->id});
        if (exam.attempts != 0) {
            store.add_decision({.user = one.student.id,
                                .problem = one.problem,
                                .kind = term::Decision::Kind::kCount,
                                .submission = id,
                                .author = context.user->id});
        }
        last_counts |= exam.last_counts;
        if (const std::optional<double> mark = marks.of(one.student, one.problem).score();
            exam.last_counts && mark > 0) {
            const Text risk = say("exam.effect.replaces", name_and_login(one.student), one.problem,
                                  term::mark_in_words(mark));
            deed.notes.push_back(risk);
            deed.words = deed.words + " " + risk;
        }
    }
    if (handed_in != 0) {
        deed.notes.push_back(
            say(last_counts ? "exam.effect.draft_last" : "exam.effect.draft_best", handed_in));
    }
    if (left_out != 0) {
        deed.notes.push_back(say("exam.effect.left_out", left_out));
    }
    return deed;
}

HttpResponse decide_or_ask(const RequestContext& context, const std::vector<DraftToDecide>& all,
                           const std::string& back) {
    if (all.empty() || context.field("confirm") == "no") {
        return redirect_to(back, "unchanged");
    }
    const ClassMarks marks(context);
    // No mark moves before they are judged.
    const std::optional<HttpResponse> question = apply_or_ask(
        context, {[&](Store& store) { return decide_on_drafts(context, store, all, marks); },
                  {.problems = std::vector<std::string>()}});
    context.site.judging.wake();
    return question.value_or(redirect_to(back, "saved"));
}

}  // namespace

std::map<std::string, store::SavedDraft> unsent_drafts(const RequestContext& context, Store& store,
                                                       Id student, const std::string& problem) {
    const term::Terms& terms = context.policy().terms(student, problem);
    if (!terms.clock || terms.clock->is_running(context.request.arrived)) {
        return {};
    }
    const Timestamp end = terms.due().value_or(Timestamp::max());
    std::map<std::string, store::SavedDraft> drafts =
        store::DraftStore(store, student, problem).exam_drafts(end);
    std::erase_if(drafts,
                  [&](const auto& own) { return store.get(decided_key(own.second)).has_value(); });
    for (const term::StoredSubmission& sent :
         drafts.empty() ? std::vector<term::StoredSubmission>()
                        : store.submissions({.user = student, .problem = problem})) {
        if (sent.time > end || sent.is_practice) {
            continue;
        }
        const Submission files = store.files(sent.id);
        const bool is_accepted = sent.standing && sent.standing->verdict == Verdict::kAC;
        std::erase_if(drafts, [&](const auto& own) {
            const bool is_outdone = terms.rules->last_counts
                                        ? sent.time >= own.second.time
                                        : is_accepted && context.rules->rubric_of(problem).empty();
            return is_outdone || was_made_of(files, own.second.files);
        });
    }
    return drafts;
}

namespace handlers {

HttpResponse exam_draft(RequestContext& context) {
    const term::User student = context.person(context.parts.at(0));
    const std::string problem = context.query("problem");
    std::vector<DraftToDecide> all;
    add_drafts(context, student, problem, all);
    Json data{{"id", student.id}, {"problem", problem}, {"drafts", Json::array()}};
    for (const DraftToDecide& one : all) {
        Json& shown = data["drafts"].emplace_back(
            Json{{"language", one.language}, {"saved", time_data(one.draft.time)}});
        for (const intake::SubmittedFile& file : one.draft.files) {
            shown["files"].push_back({{"file_name", file.name}, {"text", file.bytes}});
        }
    }
    return context.page("exam_draft", say("exam.draft_of", name_and_login(student), problem),
                        std::move(data));
}

HttpResponse decide_exam_draft(RequestContext& context) {
    const term::User student = context.person(context.parts.at(0));
    const std::string problem = context.field("problem");
    std::vector<DraftToDecide> all;
    add_drafts(context, student, problem, all);
    std::erase_if(
        all, [&](const DraftToDecide& one) { return one.language != context.field("language"); });
    for (DraftToDecide& one : all) {
        one.work = context.field("leave").empty() ? std::optional(work_in_draft(context, one))
                                                  : std::nullopt;
    }
    const term::Assignment& exam = *context.policy().terms(student.id, problem).rules;
    return decide_or_ask(context, all,
                         exam.is_exam() ? "/staff/exams/" + exam.id : path_of_person(student.id));
}

HttpResponse decide_exam_drafts(RequestContext& context) {
    const term::Assignment* exam = context.rules->calendar.named(context.parts.at(0));
    if (exam == nullptr) {
        throw HttpError::not_found();
    }
    std::vector<DraftToDecide> all;
    for (const term::User& student : students_of(context)) {
        for (const std::string& problem : exam->problems) {
            add_drafts(context, student, problem, all);
        }
    }
    if (context.field("leave").empty()) {
        for (DraftToDecide& one : all) {
            try {
                one.work = work_in_draft(context, one);
            } catch (const UserError&) {
                // It holds no program, and stays on the list for a person to look at.
            }
        }
        std::erase_if(all, [](const DraftToDecide& one) { return !one.work; });
    }
    return decide_or_ask(context, all, "/staff/exams/" + exam->id);
}

}  // namespace handlers
}  // namespace judge::web
