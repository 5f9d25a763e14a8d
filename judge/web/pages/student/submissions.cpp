#include "base/strings.hpp"
#include "report/html/result_html.hpp"
#include "report/wording.hpp"
#include "store/drafts.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/listing.hpp"
#include "web/page_advice.hpp"
#include "web/pages/staff/class_marks.hpp"
#include "worker/staleness.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kHistoryPageSize = 50;

Json progress_data(const RequestContext& context, const SubmissionView& view) {
    const worker::LiveProgress& progress = view.progress;
    Json tests = Json::array();
    for (const engine::TestResult& test : view.tests_so_far) {
        tests.push_back({{"name", test.name}, {"code", problem::code_of(test.verdict)}});
    }
    const Text activity =
        view.ahead > 0                                         ? say("site.state.ahead", view.ahead)
        : progress.stage == worker::LiveProgress::Stage::kIdle ? say("site.state.queued")
        : progress.total == 0                                  ? say("site.state.compiling")
                              : say("site.state.testing", progress.verdicts.size(), progress.total);
    return {{"activity", context.words(activity)},
            {"ended", progress.verdicts.size()},
            {"total", progress.total == 0 ? Json() : Json(progress.total)},
            {"tests", tests}};
}

// None if they are damaged: the result is still worth showing.
std::vector<intake::ShownFile> files_to_show(const RequestContext& context, Id submission) try {
    return intake::shown_files(context.site.store.files(submission));
} catch (const store::DamagedRow&) {
    return {};
}

// The data of the template "news": the part of the page that changes.
Json news_data(const RequestContext& context, const SubmissionView& view) {
    const term::StoredSubmission& stored = view.submission;
    const std::string state = state_of(stored, view.progress);
    Json data{{"id", stored.id},
              {"problem", context.words(title_of_problem(context, stored.problem))},
              {"problem_path", url_path(stored.problem)},
              {"file", stored.file_name},
              {"version", view.progress.version},
              {"state", state},
              {"reloads", state != "done"}};
    if (view.is_damaged) {
        data["damage"] = context.words(store::DamagedRow(stored.id).text());
        return data;
    }
    if (!view.judged) {
        data["progress"] = progress_data(context, view);
        return data;
    }
    if (stored.explaining && view.explains) {
        data["explaining"] =
            context.words(say(view.judged->explanation.is_provisional ? "site.state.finding_line"
                                                                      : "site.state.explaining"));
    }
    const auto& [result, explanation] = *view.judged;
    const std::vector<intake::ShownFile> files = files_to_show(context, stored.id);
    const std::optional<engine::Evidence> failure =
        explanation.counterexample ? explanation.counterexample->evidence : result.evidence;
    if (failure && !failure->is_unit_test && !failure->is_cut &&
        failure->input.size() <= store::kLargestPersonalTest && stored.user == context.user->id) {
        data["example"] = textarea_html(failure->input.text());
    }
    data["result"] = with_page_advice(
        report::result_fragment(result, explanation,
                                {.files = files,
                                 .takes_others = view.takes_others,
                                 .problem = view.revision ? &view.revision->problem() : nullptr,
                                 .has_example_form = data.contains("example")},
                                context.locale),
        context.locale);
    data["marks"] = dump_json(report::line_marks(result, explanation, files, context.locale));
    return data;
}

}  // namespace

HttpResponse history(RequestContext& context) {
    store::SubmissionFilter filter{
        .user = context.is_staff() ? parse_id(context.query("user")) : context.user->id,
        .before = parse_id(context.query("before")),
        .limit = kHistoryPageSize + 1};
    if (!context.query("problem").empty()) {
        filter.problem = context.query("problem");
    }
    if (context.is_staff() && !context.is_instructor()) {
        filter.among = std::vector{context.user->id};
        std::ranges::transform(students_of(context), std::back_inserter(*filter.among),
                               &term::User::id);
    }
    std::vector<term::StoredSubmission> submissions = submissions_seen(context, filter);
    Json data{{"only_problem", filter.problem.value_or("")}};
    if (context.is_staff() && filter.user && filter.user != context.user->id) {
        data["only_user"] = name_and_login(context.person(context.query("user")));
    }
    if (submissions.size() > kHistoryPageSize) {
        submissions.pop_back();
        data["older"] = "/submissions?before=" + std::to_string(submissions.back().id) +
                        "&problem=" + url_path(context.query("problem")) +
                        "&user=" + url_path(context.query("user"));
    }
    data["submissions"] = submissions_data(context, submissions);
    return context.page("history", say("site.submissions"), std::move(data));
}

HttpResponse submission(RequestContext& context) {
    const SubmissionView view = view_submission(context, context.parts.at(0));
    const term::StoredSubmission& stored = view.submission;
    Json data = news_data(context, view);
    data["time"] = time_data(stored.time);
    const term::Terms& terms = context.policy().terms(stored.user, stored.problem);
    const std::optional<int> days = terms.days_late(stored.time);
    data["late"] = days == 0 ? ""
                             : context.words(days ? say("term.came_late", *days,
                                                        format_points(terms.percent_off(*days)))
                                                  : say("site.late_note"));
    data["comments"] = comments_data(context, stored.id, files_to_show(context, stored.id));
    data["has_earlier"] =
        !context.site.store
             .submissions(
                 {.user = stored.user, .problem = stored.problem, .before = stored.id, .limit = 1})
             .empty();
    data["stale"] = worker::staleness(context.site.judging.revisions())(stored);
    data["editable"] = context.site.judging.course().has(stored.problem);
    if (context.is_staff()) {
        data["author"] =
            name_and_login(context.site.store.user(stored.user).value_or(term::User()));
        data["author_id"] = stored.user;
        data["worker"] = stored.worker;
    }
    return context.page("submission", say("site.submission", stored.id), std::move(data));
}

HttpResponse submission_news(RequestContext& context) {
    // No news comes as its place in the queue moves up.
    if (std::optional<Parking> parking = wait_for_news(context, 5s)) {
        return {.parking = std::move(parking)};
    }
    const SubmissionView view = view_submission(context, context.parts.at(0));
    return {.body = context.fragment("news", news_data(context, view))};
}

}  // namespace judge::web::handlers
