#include "web/coursework.hpp"

#include "base/strings.hpp"
#include "report/wording.hpp"
#include "term/view.hpp"
#include "web/listing.hpp"
#include "worker/staleness.hpp"

namespace judge::web {
namespace {

term::Audience audience_of(const RequestContext& context) {
    return context.is_staff() ? term::Audience::kStaff : term::Audience::kStudent;
}

std::vector<engine::TestResult> tests_in_progress(const RequestContext& context,
                                                  const Problem& problem,
                                                  const worker::LiveProgress& progress) {
    if (problem.tests.size() != progress.total) {  // it has changed since judging began
        return {};
    }
    Result result;
    for (const problem::Group& group : problem.groups) {
        result.groups.push_back({group});
    }
    for (size_t i = 0; i < progress.verdicts.size(); ++i) {
        const problem::Test& test = problem.tests.at(i);
        result.tests.push_back({test.name, test.group, progress.verdicts[i]});
    }
    result.verdict = Verdict::kSkip;
    return term::view_for(audience_of(context), {result}, &problem,
                          feedback_policy(context, problem.id))
        .result.tests;
}

void hold_back_standing(const RequestContext& context, term::StoredSubmission& stored) {
    const term::FeedbackPolicy policy = feedback_policy(context, stored.problem);
    if (!policy.holds_hidden || !stored.standing) {
        return;
    }
    stored.standing.reset();
    try {
        if (std::optional<explain::ExplainedResult> whole = context.site.store.result(stored.id)) {
            const std::shared_ptr<Revision> revision =
                context.site.judging.revisions().find(stored.problem);
            const Result seen = term::view_for(term::Audience::kStudent, std::move(*whole),
                                               revision ? &revision->problem() : nullptr, policy)
                                    .result;
            stored.standing = {seen.verdict, seen.score, seen.max_score};
            stored.explaining &= seen.verdict != Verdict::kAC;
        }
    } catch (const store::DamagedRow&) {
        // Nothing of it can be shown yet.
    }
}

}  // namespace

term::FeedbackPolicy feedback_policy(const RequestContext& context, const std::string& problem) {
    const term::Terms& terms = context.own_terms(problem);
    return context.is_staff()
               ? term::FeedbackPolicy()
               : term::FeedbackPolicy{terms.rules->feedback, terms.holds_hidden(time_now())};
}

std::vector<term::StoredSubmission> submissions_seen(const RequestContext& context,
                                                     const store::SubmissionFilter& filter) {
    std::vector<term::StoredSubmission> all = context.site.store.submissions(filter);
    std::erase_if(all, [&](const term::StoredSubmission& stored) {
        return !context.may_see(stored.problem);
    });
    for (term::StoredSubmission& stored : all) {
        hold_back_standing(context, stored);
    }
    return all;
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

term::StoredSubmission submission_for(const RequestContext& context, std::string_view id) {
    Store& store = context.site.store;
    std::optional<term::StoredSubmission> stored = store.submission(parse_id(id).value_or(0));
    if (!stored || !context.may_see(stored->problem) ||
        (stored->user != context.user->id &&
         !context.oversees(store.user(stored->user).value_or(term::User())))) {
        throw HttpError::not_found();
    }
    hold_back_standing(context, *stored);
    return *stored;
}

SubmissionView view_submission(const RequestContext& context, std::string_view id) {
    // The version comes first, so that what follows is at least as new.
    SubmissionView view{.progress = context.site.judging.progress(parse_id(id).value_or(0))};
    view.submission = submission_for(context, id);
    const std::shared_ptr<Revision> revision =
        context.site.judging.revisions().find(view.submission.problem);
    const Problem* problem = revision ? &revision->problem() : nullptr;
    view.revision = revision;
    view.takes_others = problem != nullptr && problem->takes_other_answers();
    const term::FeedbackPolicy policy = feedback_policy(context, view.submission.problem);
    // Else the work on an explanation would tell of a hidden failure.
    if (policy.holds_hidden && view.submission.standing &&
        view.submission.standing->verdict == Verdict::kAC) {
        view.progress = {};
    } else if (problem != nullptr) {
        view.explains = std::min(problem->feedback, policy.feedback) != problem::Feedback::kVerdict;
        view.submission.explaining |=
            deepen_explanation(context.site, view.submission.id, *problem);
    }
    if (!view.submission.standing && view.progress.stage == worker::LiveProgress::Stage::kIdle) {
        view.ahead = context.site.store.waiting_before(view.submission.id);
    }
    if (!view.submission.standing && problem != nullptr) {
        view.tests_so_far = tests_in_progress(context, *problem, view.progress);
    }
    try {
        if (auto whole = view.submission.standing ? context.site.store.result(view.submission.id)
                                                  : std::nullopt) {
            view.judged = term::view_for(audience_of(context), std::move(*whole), problem, policy);
        }
    } catch (const store::DamagedRow&) {
        view.is_damaged = true;
    }
    return view;
}

std::optional<Parking> wait_for_news(const RequestContext& context, Duration at_most) {
    worker::Judging& judging = context.site.judging;
    const Id id = submission_for(context, context.parts.at(0)).id;
    const std::uint64_t version = judging.progress(id).version;
    const term::StoredSubmission stored = submission_for(context, context.parts.at(0));
    const bool is_done = stored.standing && !stored.explaining;
    if (is_done || context.request.waited_out ||
        context.query("after") != std::to_string(version)) {
        return std::nullopt;
    }
    return Parking{[&judging, id, version](std::function<void()> wake) {
                       judging.watch(id, version, std::move(wake));
                   },
                   at_most};
}

std::string state_of(const term::StoredSubmission& stored, const worker::LiveProgress& progress) {
    if (stored.standing) {
        return stored.explaining ? "explaining" : "done";
    }
    return progress.stage == worker::LiveProgress::Stage::kIdle ? "queued" : "judging";
}

Json standing_data(const term::Standing& standing, Locale locale) {
    const bool is_fault = standing.verdict == Verdict::kJE;
    return {{"code", problem::code_of(standing.verdict)},
            {"verdict", problem::name_of(standing.verdict).in(locale)},
            {"score", is_fault ? "" : report::format_score(standing.score, standing.max_score)},
            {"points", format_points(standing.score)}};
}

Json submissions_data(const RequestContext& context,
                      const std::vector<term::StoredSubmission>& submissions) {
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
