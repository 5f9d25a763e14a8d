// What an instructor does after a problem has changed.

#include <algorithm>

#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "worker/staleness.hpp"

namespace judge::web::handlers {
namespace {

HttpResponse back_to_rejudge(const RequestContext& context, const std::string& notice) {
    return redirect_to("/class/" + context.parts.at(0) + "/rejudge", notice);
}

bool is_fault(const term::StoredSubmission& submission) {
    return submission.standing && submission.standing->verdict == Verdict::kJE;
}

bool has_only_faults(const store::Rejudge& staged) {
    return !staged.done.empty() && std::ranges::all_of(staged.done, is_fault);
}

bool is_outdated(const RequestContext& context, const store::Rejudge& staged) {
    return std::ranges::any_of(staged.done, worker::staleness(context.site.judging.revisions()));
}

Json rejudge_data(const RequestContext& context, const store::Rejudge& staged) {
    Store& store = context.site.store;
    const term::RejudgePreview preview =
        term::preview_rejudge(store.submissions({.problem = staged.problem, .limit = store::kAll}),
                              staged.done, context.policy(), store.overrides());
    const size_t done = staged.done.size();
    const Text faults = staged.left == 0 && has_only_faults(staged)
                            ? say("site.rejudge.only_faults", staged.first_fault)
                            : say("site.rejudge.faults", preview.faults, staged.first_fault);
    Json data{{"id", staged.id},
              {"ended", done},
              {"total", done + staged.left},
              {"finished", staged.left == 0},
              {"outdated", is_outdated(context, staged)},
              {"summary", context.words(say("site.rejudge.summary", done, done + staged.left,
                                            preview.changed, preview.changes.size()))},
              {"faults", preview.faults == 0 ? "" : context.words(faults)}};
    const auto side = [&](const std::optional<term::Standing>& standing) {
        return Json{{"standing", standing ? standing_data(*standing, context.locale) : Json()}};
    };
    for (const term::RejudgePreview::Change& change : preview.changes) {
        data["changes"]["rows"].push_back(
            {{"author", name_and_login(store.user(change.user).value_or(term::User()))},
             {"author_id", change.user},
             {"before", side(change.before)},
             {"after", side(change.after)}});
    }
    return data;
}

HttpResponse rejudge_page(const RequestContext& context, const Text& error) {
    const std::shared_ptr<Revision> revision = context.revision();
    const std::string& id = revision->problem().id;
    Store& store = context.site.store;
    const std::optional<store::Rejudge> staged = store.rejudge_of(id);
    const size_t faults = store.submissions({.problem = id, .verdict = Verdict::kJE}).size();
    return staff_page(
        context, revision->problem(), "rejudge",
        {{"staged", staged ? rejudge_data(context, *staged) : Json()},
         {"reloads", staged && staged->left > 0},
         {"error", context.words(error)},
         {"retry", faults == 0 ? "" : context.words(say("site.retry.count", faults))}});
}

// The one that the instructor looked at, and no later one.
store::Rejudge reviewed_rejudge(const RequestContext& context) {
    std::optional<store::Rejudge> staged = context.site.store.rejudge_of(context.problem_id());
    if (!staged || staged->id != parse_id(context.field("rejudge"))) {
        throw HttpError(409, say("site.rejudge.stale"));
    }
    return std::move(*staged);
}

// An instructor means the files as they are, so if those are broken nothing goes ahead.
void reload_or_refuse(const RequestContext& context) {
    if (const Text fault = context.site.judging.revisions().reload(context.problem_id());
        !fault.empty()) {
        throw HttpError(409, say("site.reload.refused", fault));
    }
}

}  // namespace

HttpResponse reload_problem(RequestContext& context) {
    reload_or_refuse(context);
    context.log(say("log.reloaded", context.problem_id()));
    return redirect_to("/class", "reloaded");
}

HttpResponse rejudge(RequestContext& context) {
    return rejudge_page(context, {});
}

HttpResponse start_rejudge(RequestContext& context) {
    reload_or_refuse(context);
    context.site.store.stage_rejudge(context.problem_id());
    context.site.judging.wake();
    return back_to_rejudge(context, "");
}

HttpResponse commit_rejudge(RequestContext& context) {
    const std::string applied = "passing/applied/" + context.problem_id();
    if (context.site.store.get(applied) == context.field("rejudge")) {  // a second click
        return back_to_rejudge(context, "rejudged");
    }
    const store::Rejudge staged = reviewed_rejudge(context);
    reload_or_refuse(context);
    if (is_outdated(context, staged)) {
        start_rejudge(context);
        const HttpError error(409, say("site.rejudge.previewed_again"));
        return refused(rejudge_page(context, error.text()), error);
    }
    if (staged.left == 0 && has_only_faults(staged)) {
        return back_to_rejudge(context, "unchanged");  // the preview stays, and shows the cause
    }
    if (!context.site.store.commit_rejudge(staged.id)) {
        throw HttpError(409, say("site.rejudge.stale"));
    }
    context.site.judging.wake();
    context.site.store.put(applied, context.field("rejudge"), time_now() + 1min);
    context.log(say("log.rejudged", staged.problem, staged.done.size()));
    return back_to_rejudge(context,
                           std::ranges::any_of(staged.done, is_fault) ? "partly" : "rejudged");
}

HttpResponse drop_rejudge(RequestContext& context) {
    context.site.store.drop_rejudge(reviewed_rejudge(context).id);
    return back_to_rejudge(context, "dropped");
}

HttpResponse retry_faults(RequestContext& context) {
    Store& store = context.site.store;
    reload_or_refuse(context);
    std::vector<Id> faults;
    for (const term::StoredSubmission& submission : store.submissions(
             {.problem = context.problem_id(), .verdict = Verdict::kJE, .limit = store::kAll})) {
        faults.push_back(submission.id);
    }
    store.judge_again(faults);
    if (!faults.empty()) {
        context.log(say("log.retried", context.problem_id(), faults.size()));
    }
    context.site.judging.wake();
    return back_to_rejudge(context, "retried");
}

HttpResponse retry_submission(RequestContext& context) {
    const SubmissionView view = view_submission(context, context.parts.at(0));
    // Any other mark changes only through a rejudge that was looked at.
    if (!view.is_damaged) {
        throw HttpError(409, say("site.damaged.not"));
    }
    context.site.store.judge_again({view.submission.id});
    context.log(say("log.retried", view.submission.problem, 1));
    context.site.judging.wake();
    return redirect_to("/submissions/" + std::to_string(view.submission.id));
}

HttpResponse missing_problem(RequestContext& context) {
    const std::string& id = context.parts.at(0);
    if (context.site.store.submissions({.problem = id, .limit = 1}).empty()) {
        throw HttpError::not_found();
    }
    return context.page(
        "missing", id,
        {{"problem_path", url_path(id)}, {"targets", context.site.judging.course().problem_ids()}});
}

HttpResponse move_marks(RequestContext& context) {
    const Course& course = context.site.judging.course();
    const std::string& from = context.parts.at(0);
    if (course.has(from) || !course.has(context.field("to"))) {
        throw HttpError(409, say("site.missing.refused"));
    }
    context.site.store.move_submissions(from, context.field("to"));
    context.log(say("log.moved", from, context.field("to")));
    return redirect_to("/class", "moved");
}

}  // namespace judge::web::handlers
