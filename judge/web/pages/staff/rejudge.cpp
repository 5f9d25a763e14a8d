// What an instructor does after a problem has changed.

#include <algorithm>

#include "problem/course/manifest.hpp"
#include "web/change.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/editing/editor.hpp"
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

store::Change applying(const store::Rejudge& staged) {
    const auto apply = [&staged](Store& store) {
        if (!store.commit_rejudge(staged.id)) {
            throw HttpError(409, say("site.rejudge.stale"));
        }
        return store::Deed{say("log.rejudged", staged.problem, staged.done.size())};
    };
    return {apply, {.problems = std::vector{staged.problem}}};
}

Json rejudge_data(const RequestContext& context, const store::Rejudge& staged) {
    std::map<Id, std::optional<term::Standing>> present;
    context.site.store.each_submission(
        {.problem = staged.problem},
        [&](const term::StoredSubmission& one) { present[one.id] = one.standing; });
    const auto faults = std::ranges::count_if(staged.done, is_fault);
    const auto differing =
        std::ranges::count_if(staged.done, [&](const term::StoredSubmission& one) {
            return !is_fault(one) && one.standing != present[one.id];
        });
    const size_t done = staged.done.size();
    const Text cause = staged.left == 0 && has_only_faults(staged)
                           ? say("site.rejudge.only_faults", staged.first_fault)
                           : say("site.rejudge.faults", faults, staged.first_fault);
    return {{"id", staged.id},
            {"ended", done},
            {"total", done + staged.left},
            {"finished", staged.left == 0 ? preview_data(context, applying(staged)) : Json()},
            {"outdated", is_outdated(context, staged)},
            {"summary",
             context.words(say("site.rejudge.summary", done, done + staged.left, differing))},
            {"faults", faults == 0 ? "" : context.words(cause)}};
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
         {"retry", faults == 0 || staged ? "" : context.words(say("site.retry.count", faults))}});
}

// The one that the instructor looked at, and no later one.
store::Rejudge reviewed_rejudge(const RequestContext& context) {
    std::optional<store::Rejudge> staged = context.site.store.rejudge_of(context.problem_id());
    if (!staged || staged->id != parse_id(context.field("rejudge"))) {
        throw HttpError(409, say("site.rejudge.stale"));
    }
    return std::move(*staged);
}

// An instructor means the files as they are, so if those are broken nothing goes ahead. Returns the
// page of effects, if they have yet to be confirmed.
std::optional<HttpResponse> reload_or_ask(const RequestContext& context,
                                          const char* deed = "log.reloaded") {
    if (context.field("confirm") == "no") {
        return redirect_to("/class", "unchanged");
    }
    const std::string& id = context.problem_id();
    worker::Revisions& revisions = context.site.judging.revisions();
    const bool has_changed = revisions.status(id).has_changed;
    std::shared_ptr<worker::ServedProblem> successor;
    try {
        successor = revisions.prepare(id);
    } catch (const std::exception& fault) {
        throw HttpError(409,
                        say("site.reload.refused",
                            without_folder(text_of(fault), context.site.judging.course().root())));
    }
    if (has_changed) {
        if (auto page = apply_or_ask(
                context, worker::Rulebook::reload(successor->revision.problem(), say(deed, id)))) {
            return page;
        }
    }
    revisions.adopt(successor);
    context.site.rulebook.look_again();
    return std::nullopt;
}

// Results that are judged anew count only once they have been looked at.
HttpResponse stage(const RequestContext& context, const std::optional<std::vector<Id>>& only) {
    if (auto page = reload_or_ask(context)) {
        return *page;
    }
    context.site.store.stage_rejudge(context.problem_id(), only);
    context.site.judging.wake();
    return back_to_rejudge(context, "");
}

}  // namespace

void refuse_new_rules(const RequestContext& context) {
    if (context.site.judging.revisions().has_new_rules(context.problem_id())) {
        throw HttpError(409, say("change.reload_first", context.problem_id()));
    }
}

HttpResponse reload_problem(RequestContext& context) {
    return reload_or_ask(context).value_or(redirect_to("/class", "reloaded"));
}

HttpResponse hide_groups(RequestContext& context) {
    const std::shared_ptr<Revision> revision = context.revision();
    const std::vector<problem::Group>& groups = revision->problem().groups;
    if (revision->problem().is_read_only ||
        std::ranges::all_of(groups, [](const problem::Group& group) {
            return group.name == problem::kSampleGroup;
        })) {
        throw UserError(say("term.nothing_to_hide", context.problem_id()));
    }
    const fs::path file = context.site.judging.course().root() / "problems" / context.problem_id() /
                          problem::kManifestFile;
    Settings::load(file);  // if it is broken, this says how
    auto manifest = nlohmann::ordered_json::parse(read_text_file(file, kMiB));
    auto& rows = manifest["groups"];
    // A group that is only a folder needs a row, with the points that it has now.
    for (const problem::Group& group : groups) {
        if (std::none_of(rows.begin(), rows.end(), [&](const nlohmann::ordered_json& row) {
                return to_lower(row.value("name", "")) == to_lower(group.name);
            })) {
            rows.push_back({{"name", group.name},
                            {"points", group.points},
                            {"scoring", group.scores_each ? "each" : "all"}});
        }
    }
    for (auto& row : rows) {
        if (row.at("name") != problem::kSampleGroup) {
            row["hidden"] = true;
        }
    }
    write_file(file, manifest.dump(2) + "\n");
    return reload_or_ask(context, "log.groups_hidden")
        .value_or(redirect_to("/staff/assignments", "saved"));
}

HttpResponse rejudge(RequestContext& context) {
    return rejudge_page(context, {});
}

HttpResponse start_rejudge(RequestContext& context) {
    return stage(context, std::nullopt);
}

HttpResponse commit_rejudge(RequestContext& context) {
    const std::string applied = "passing/applied/" + context.problem_id();
    if (context.site.store.get(applied) == context.field("rejudge")) {  // a second click
        return back_to_rejudge(context, "rejudged");
    }
    if (context.field("confirm") == "no") {
        return back_to_rejudge(context, "unchanged");
    }
    const store::Rejudge staged = reviewed_rejudge(context);
    refuse_new_rules(context);
    if (const Text fault = context.site.judging.revisions().reload(staged.problem);
        !fault.empty()) {
        throw HttpError(409, say("site.reload.refused", fault));
    }
    context.site.rulebook.look_again();
    if (is_outdated(context, staged)) {
        start_rejudge(context);
        const HttpError error(409, say("site.rejudge.previewed_again"));
        return refused(rejudge_page(context, error.text()), error);
    }
    if (staged.left == 0 && has_only_faults(staged)) {
        return back_to_rejudge(context, "unchanged");  // the preview stays, and shows the cause
    }
    if (auto page = apply_or_ask(context, applying(staged))) {
        return *page;
    }
    context.site.judging.wake();
    context.site.store.put(applied, context.field("rejudge"), time_now() + 1min);
    return back_to_rejudge(context,
                           std::ranges::any_of(staged.done, is_fault) ? "partly" : "rejudged");
}

HttpResponse drop_rejudge(RequestContext& context) {
    context.site.store.drop_rejudge(reviewed_rejudge(context).id);
    return back_to_rejudge(context, "dropped");
}

HttpResponse retry_faults(RequestContext& context) {
    std::vector<Id> faults;
    context.site.store.each_submission(
        {.problem = context.problem_id(), .verdict = Verdict::kJE},
        [&](const term::StoredSubmission& one) { faults.push_back(one.id); });
    return faults.empty() ? back_to_rejudge(context, "unchanged") : stage(context, faults);
}

HttpResponse retry_submission(RequestContext& context) {
    const term::StoredSubmission submission = submission_for(context, context.parts.at(0));
    context.parts = {submission.problem};
    return stage(context, std::vector{submission.id});
}

HttpResponse missing_problem(RequestContext& context) {
    const std::string& id = context.parts.at(0);
    if (context.rules->calendar.of_problem(id) == nullptr &&
        context.site.store.submissions({.problem = id, .limit = 1}).empty()) {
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
    if (context.field("confirm") == "no") {
        return redirect_to("/class/" + from, "unchanged");
    }
    const auto rename = [&](term::CourseJson& file, const term::Calendar& /*calendar*/) {
        term::rename_in(file, from, context.field("to"));
        return store::Deed{say("log.renamed", from, context.field("to")),
                           {say("effect.moved", from, context.field("to"))}};
    };
    return apply_or_ask(context, context.site.rulebook.course_edit(rename))
        .value_or(redirect_to("/class", "moved"));
}

}  // namespace judge::web::handlers
