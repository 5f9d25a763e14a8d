#include "web/coursework.hpp"

#include "base/strings.hpp"
#include "report/wording.hpp"
#include "web/listing.hpp"
#include "worker/staleness.hpp"

namespace judge::web {
namespace {

term::StoredSubmission find_submission(const RequestContext& context, std::string_view id) {
    Store& store = context.site.store;
    const std::optional<term::StoredSubmission> stored = store.submission(parse_id(id).value_or(0));
    if (!stored || !context.may_see(*stored) ||
        (stored->user != context.user->id &&
         !context.oversees(store.user(stored->user).value_or(term::User())))) {
        throw HttpError::not_found();
    }
    return *stored;
}

// False if the result is damaged.
bool add_result(Store& store, term::WholeSubmission& whole) try {
    whole.judged = whole.stored.standing ? store.result(whole.stored.id) : std::nullopt;
    return true;
} catch (const store::DamagedRow&) {
    return false;
}

// While results are held, it also sees to the explanation from the visible tests. Only a submission
// that `is_opened` is worth a new one.
term::SubmissionView view_with_explanation(Site& site, const term::Viewer& viewer,
                                           term::WholeSubmission whole, bool is_opened) {
    if (!viewer.holds_hidden() || viewer.problem == nullptr ||
        viewer.feedback() == problem::Feedback::kVerdict) {
        return term::view_for(viewer, std::move(whole));
    }
    const term::StoredSubmission stored = whole.stored;
    const auto wanted = worker::VisibleExplanation::request(*viewer.problem, viewer.feedback());
    const std::optional<worker::VisibleExplanation> kept =
        worker::find_visible_explanation(site.store, stored.id);
    const bool is_asked = kept && kept->answers(wanted, stored);
    whole.visible_explanation = is_asked ? kept->explanation : Explanation();
    whole.awaits_visible_explanation = is_asked ? !kept->is_finished() : is_opened;
    term::SubmissionView view = term::view_for(viewer, std::move(whole));
    try {
        // Asked for before the verdict, it does not wait behind the whole one.
        if (!is_asked && is_opened && (view->explaining || !stored.standing)) {
            worker::keep_visible_explanation(site.store, stored.id, wanted);
        }
        if (view->explaining && !stored.explaining && site.store.queue_explanation(stored.id)) {
            site.judging.wake();
        }
    } catch (const JudgeError&) {
        // A full disk must not cost the page.
    }
    return view;
}

term::SubmissionView view_in_brief(Site& site, const term::Viewer& viewer,
                                   term::StoredSubmission stored) {
    const Id id = stored.id;
    term::WholeSubmission whole{std::move(stored), site.judging.progress(id)};
    if (viewer.holds_hidden()) {
        add_result(site.store, whole);
    }
    return view_with_explanation(site, viewer, std::move(whole), false);
}

}  // namespace

ProblemViewer viewer_of(const RequestContext& context, const std::string& problem) {
    ProblemViewer viewer{{term::Audience::kStaff}, context.site.judging.revisions().find(problem)};
    viewer.problem = viewer.revision ? &viewer.revision->problem() : nullptr;
    if (!context.is_staff()) {
        const term::Terms& terms = context.own_terms(problem);
        viewer.audience = term::Audience::kStudent;
        const Timestamp now = time_now();
        viewer.policy = {terms.rules->feedback,
                         context.policy().holds_hidden(
                             context.user->id, context.rules->held_with(problem, now), now)};
    }
    return viewer;
}

std::vector<term::SubmissionView> submissions_seen(const RequestContext& context,
                                                   const store::SubmissionFilter& filter) {
    std::map<std::string, std::optional<ProblemViewer>> viewers;
    std::vector<term::SubmissionView> seen;
    const std::optional<Timestamp> since = context.exclusive_since();
    for (term::StoredSubmission& stored : context.site.store.submissions(filter)) {
        const auto [viewer, is_new] = viewers.try_emplace(stored.problem);
        if (is_new && context.may_see(stored.problem)) {
            viewer->second = viewer_of(context, stored.problem);
        }
        if (const std::optional<ProblemViewer>& reader = viewer->second;
            reader && stored.time >= since) {
            seen.push_back(view_in_brief(context.site, *reader, std::move(stored)));
        }
    }
    return seen;
}

term::StoredSubmission submission_for(const RequestContext& context, std::string_view id) {
    const term::StoredSubmission stored = find_submission(context, id);
    const term::SubmissionView view =
        view_in_brief(context.site, viewer_of(context, stored.problem), stored);
    return static_cast<const term::StoredSubmission&>(*view);
}

OpenedSubmission open_submission(const RequestContext& context, std::string_view id) {
    Site& site = context.site;
    // The version comes first, so that what follows is at least as new.
    term::WholeSubmission whole{.progress = site.judging.progress(parse_id(id).value_or(0))};
    whole.stored = find_submission(context, id);
    const ProblemViewer viewer = viewer_of(context, whole.stored.problem);
    if (viewer.problem != nullptr && !viewer.holds_hidden()) {
        whole.stored.explaining |= deepen_explanation(site, whole.stored.id, *viewer.problem);
    }
    const bool is_queued =
        !whole.stored.standing && whole.progress.stage == term::LiveProgress::Stage::kIdle;
    const size_t ahead = is_queued ? site.store.waiting_before(whole.stored.id) : 0;
    const bool is_damaged = !add_result(site.store, whole);
    return {viewer, view_with_explanation(site, viewer, std::move(whole), true), ahead, is_damaged};
}

std::optional<Parking> wait_for_news(const RequestContext& context, Duration at_most) {
    if (context.request.waited_out || context.query("after").empty()) {
        return std::nullopt;
    }
    worker::Judging& judging = context.site.judging;
    const Id id = parse_id(context.parts.at(0)).value_or(0);
    // It may move with no news for this visitor, whose request then waits on.
    const std::uint64_t version = judging.progress(id).version;
    const term::SubmissionView seen = open_submission(context, context.parts.at(0)).submission;
    if (state_of(seen) == "done" || context.query("after") != std::to_string(seen->version)) {
        return std::nullopt;
    }
    return Parking{[&judging, id, version](std::function<void()> wake) {
                       judging.watch(id, version, std::move(wake));
                   },
                   at_most};
}

bool deepen_explanation(Site& site, Id submission, const Problem& problem) try {
    const bool is_queued = site.store.explain_deeper(submission, problem.feedback);
    if (is_queued) {
        site.judging.wake();
    }
    return is_queued;
} catch (const JudgeError&) {
    return false;  // a full disk must not cost the page
}

std::string state_of(const term::SubmissionView& submission) {
    if (submission->standing) {
        return submission->explaining ? "explaining" : "done";
    }
    return submission->stage == term::LiveProgress::Stage::kIdle ? "queued" : "judging";
}

Json standing_data(const term::Standing& standing, Locale locale) {
    const bool is_fault = standing.verdict == Verdict::kJE;
    return {{"code", problem::code_of(standing.verdict)},
            {"verdict", problem::name_of(standing.verdict).in(locale)},
            {"score", is_fault ? "" : report::format_score(standing.score, standing.max_score)},
            {"points", format_points(standing.score)}};
}

Json submissions_data(const RequestContext& context,
                      const std::vector<term::SubmissionView>& submissions) {
    const term::IsStale is_stale = worker::staleness(context.site.judging.revisions());
    Json rows = Json::array();
    std::map<std::string, std::string> titles;
    for (const term::StoredSubmission& stored : submissions) {
        std::string& title = titles[stored.problem];
        title = title.empty() ? context.words(title_of_problem(context, stored.problem)) : title;
        Json row{{"id", stored.id},
                 {"problem", title},
                 {"time", time_data(stored.time)},
                 {"late", context.policy().terms(stored.user, stored.problem).is_late(stored.time)},
                 {"stale", is_stale(stored)},
                 {"standing",
                  stored.standing ? standing_data(*stored.standing, context.locale) : Json()}};
        if (context.is_staff()) {
            row["author"] =
                name_and_login(context.site.store.user(stored.user).value_or(term::User()));
            row["author_id"] = stored.user;
        }
        rows.push_back(std::move(row));
    }
    return rows.empty() ? Json() : Json{{"rows", std::move(rows)}};
}

}  // namespace judge::web
