// What an instructor does after a problem has changed.

#include <algorithm>

#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "worker/staleness.hpp"

namespace judge::handlers {
namespace {

HttpResponse back_to_rejudge(const Visit& visit, const std::string& notice) {
    return redirect_to("/class/" + visit.parts.at(0) + "/rejudge", notice);
}

bool is_fault(const StoredSubmission& submission) {
    return submission.standing && submission.standing->verdict == Verdict::kJE;
}

bool has_only_faults(const Rejudge& staged) {
    return !staged.done.empty() && std::ranges::all_of(staged.done, is_fault);
}

bool is_outdated(const Visit& visit, const Rejudge& staged) {
    return std::ranges::any_of(staged.done, staleness(visit.site.judging.revisions()));
}

Json rejudge_data(const Visit& visit, const Rejudge& staged) {
    Store& store = visit.site.store;
    const RejudgePreview preview =
        preview_rejudge(store.submissions({.problem = staged.problem, .limit = kAll}), staged.done,
                        visit.policy(), store.overrides());
    const size_t done = staged.done.size();
    const Text faults = staged.left == 0 && has_only_faults(staged)
                            ? say("site.rejudge.only_faults", staged.first_fault)
                            : say("site.rejudge.faults", preview.faults, staged.first_fault);
    Json data{{"id", staged.id},
              {"ended", done},
              {"total", done + staged.left},
              {"finished", staged.left == 0},
              {"outdated", is_outdated(visit, staged)},
              {"summary", visit.words(say("site.rejudge.summary", done, done + staged.left,
                                          preview.changed, preview.changes.size()))},
              {"faults", preview.faults == 0 ? "" : visit.words(faults)}};
    const auto side = [&](const std::optional<Standing>& standing) {
        return Json{{"standing", standing ? standing_data(*standing, visit.locale) : Json()}};
    };
    for (const RejudgePreview::Change& change : preview.changes) {
        data["changes"]["rows"].push_back(
            {{"author", name_and_login(store.user(change.user).value_or(User()))},
             {"author_id", change.user},
             {"before", side(change.before)},
             {"after", side(change.after)}});
    }
    return data;
}

HttpResponse rejudge_page(const Visit& visit, const Text& error) {
    const std::shared_ptr<Revision> revision = visit.revision();
    const std::string& id = revision->problem().id;
    Store& store = visit.site.store;
    const std::optional<Rejudge> staged = store.rejudge_of(id);
    const size_t faults = store.submissions({.problem = id, .verdict = Verdict::kJE}).size();
    return staff_page(visit, revision->problem(), "rejudge",
                      {{"staged", staged ? rejudge_data(visit, *staged) : Json()},
                       {"reloads", staged && staged->left > 0},
                       {"error", visit.words(error)},
                       {"retry", faults == 0 ? "" : visit.words(say("site.retry.count", faults))}});
}

// The one that the instructor looked at, and no later one.
Rejudge reviewed_rejudge(const Visit& visit) {
    std::optional<Rejudge> staged = visit.site.store.rejudge_of(visit.problem_id());
    if (!staged || staged->id != parse_id(visit.field("rejudge"))) {
        throw HttpError(409, say("site.rejudge.stale"));
    }
    return std::move(*staged);
}

// An instructor means the files as they are, so if those are broken nothing goes ahead.
void reload_or_refuse(const Visit& visit) {
    if (const Text fault = visit.site.judging.revisions().reload(visit.problem_id());
        !fault.empty()) {
        throw HttpError(409, say("site.reload.refused", fault));
    }
}

}  // namespace

HttpResponse reload_problem(Visit& visit) {
    reload_or_refuse(visit);
    visit.log(say("log.reloaded", visit.problem_id()));
    return redirect_to("/class", "reloaded");
}

HttpResponse rejudge(Visit& visit) {
    return rejudge_page(visit, {});
}

HttpResponse start_rejudge(Visit& visit) {
    reload_or_refuse(visit);
    visit.site.store.stage_rejudge(visit.problem_id());
    visit.site.judging.wake();
    return back_to_rejudge(visit, "");
}

HttpResponse commit_rejudge(Visit& visit) {
    const std::string applied = "passing/applied/" + visit.problem_id();
    if (visit.site.store.get(applied) == visit.field("rejudge")) {  // a second click
        return back_to_rejudge(visit, "rejudged");
    }
    const Rejudge staged = reviewed_rejudge(visit);
    reload_or_refuse(visit);
    if (is_outdated(visit, staged)) {
        start_rejudge(visit);
        const HttpError error(409, say("site.rejudge.previewed_again"));
        return refused(rejudge_page(visit, error.text()), error);
    }
    if (staged.left == 0 && has_only_faults(staged)) {
        return back_to_rejudge(visit, "unchanged");  // the preview stays, and shows the cause
    }
    if (!visit.site.store.commit_rejudge(staged.id)) {
        throw HttpError(409, say("site.rejudge.stale"));
    }
    visit.site.judging.wake();
    visit.site.store.put(applied, visit.field("rejudge"), time_now() + 1min);
    visit.log(say("log.rejudged", staged.problem, staged.done.size()));
    return back_to_rejudge(visit,
                           std::ranges::any_of(staged.done, is_fault) ? "partly" : "rejudged");
}

HttpResponse drop_rejudge(Visit& visit) {
    visit.site.store.drop_rejudge(reviewed_rejudge(visit).id);
    return back_to_rejudge(visit, "dropped");
}

HttpResponse retry_faults(Visit& visit) {
    Store& store = visit.site.store;
    reload_or_refuse(visit);
    std::vector<Id> faults;
    for (const StoredSubmission& submission : store.submissions(
             {.problem = visit.problem_id(), .verdict = Verdict::kJE, .limit = kAll})) {
        faults.push_back(submission.id);
    }
    store.judge_again(faults);
    if (!faults.empty()) {
        visit.log(say("log.retried", visit.problem_id(), faults.size()));
    }
    visit.site.judging.wake();
    return back_to_rejudge(visit, "retried");
}

HttpResponse retry_submission(Visit& visit) {
    const SubmissionView view = view_submission(visit, visit.parts.at(0));
    // Any other mark changes only through a rejudge that was looked at.
    if (!view.is_damaged) {
        throw HttpError(409, say("site.damaged.not"));
    }
    visit.site.store.judge_again({view.submission.id});
    visit.log(say("log.retried", view.submission.problem, 1));
    visit.site.judging.wake();
    return redirect_to("/submissions/" + std::to_string(view.submission.id));
}

HttpResponse missing_problem(Visit& visit) {
    const std::string& id = visit.parts.at(0);
    if (visit.site.store.submissions({.problem = id, .limit = 1}).empty()) {
        throw HttpError::not_found();
    }
    return visit.page(
        "missing", id,
        {{"problem_path", url_path(id)}, {"targets", visit.site.judging.course().problem_ids()}});
}

HttpResponse move_marks(Visit& visit) {
    const Course& course = visit.site.judging.course();
    const std::string& from = visit.parts.at(0);
    if (course.has(from) || !course.has(visit.field("to"))) {
        throw HttpError(409, say("site.missing.refused"));
    }
    visit.site.store.move_submissions(from, visit.field("to"));
    visit.log(say("log.moved", from, visit.field("to")));
    return redirect_to("/class", "moved");
}

}  // namespace judge::handlers
