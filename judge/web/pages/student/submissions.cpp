#include "base/strings.hpp"
#include "report/html/result_html.hpp"
#include "report/wording.hpp"
#include "store/drafts.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/class_marks.hpp"
#include "worker/staleness.hpp"

namespace judge::handlers {
namespace {

constexpr size_t kHistoryPageSize = 50;

Json progress_data(const Visit& visit, const SubmissionView& view) {
    const LiveProgress& progress = view.progress;
    Json tests = Json::array();
    for (const TestResult& test : view.tests_so_far) {
        tests.push_back({{"name", test.name}, {"code", code_of(test.verdict)}});
    }
    const Text activity = view.ahead > 0 ? say("site.state.ahead", view.ahead)
                          : progress.stage == LiveProgress::Stage::kIdle ? say("site.state.queued")
                          : progress.total == 0
                              ? say("site.state.compiling")
                              : say("site.state.testing", progress.verdicts.size(), progress.total);
    return {{"activity", visit.words(activity)},
            {"ended", progress.verdicts.size()},
            {"total", progress.total == 0 ? Json() : Json(progress.total)},
            {"tests", tests}};
}

// None if they are damaged: the result is still worth showing.
std::vector<ShownFile> files_to_show(const Visit& visit, Id submission) try {
    return shown_files(visit.site.store.files(submission));
} catch (const DamagedRow&) {
    return {};
}

// The data of the template "news": the part of the page that changes.
Json news_data(const Visit& visit, const SubmissionView& view) {
    const StoredSubmission& stored = view.submission;
    const std::string state = state_of(stored, view.progress);
    Json data{{"id", stored.id},
              {"problem", visit.words(title_of_problem(visit, stored.problem))},
              {"problem_path", url_path(stored.problem)},
              {"file", stored.file_name},
              {"version", view.progress.version},
              {"state", state},
              {"reloads", state != "done"}};
    if (view.is_damaged) {
        data["damage"] = visit.words(DamagedRow(stored.id).text());
        return data;
    }
    if (!view.judged) {
        data["progress"] = progress_data(visit, view);
        return data;
    }
    if (stored.explaining && view.explains) {
        data["explaining"] =
            visit.words(say(view.judged->explanation.is_provisional ? "site.state.finding_line"
                                                                    : "site.state.explaining"));
    }
    const auto& [result, explanation] = *view.judged;
    const std::vector<ShownFile> files = files_to_show(visit, stored.id);
    const std::optional<Evidence> failure =
        explanation.counterexample ? explanation.counterexample->evidence : result.evidence;
    if (failure && !failure->is_unit_test && !failure->is_cut &&
        failure->input.size() <= kLargestPersonalTest && stored.user == visit.user->id) {
        data["example"] = textarea_html(failure->input.text());
    }
    data["result"] =
        result_fragment(result, explanation,
                        {.files = files,
                         .takes_others = view.takes_others,
                         .problem = view.revision ? &view.revision->problem() : nullptr,
                         .has_example_form = data.contains("example")},
                        visit.locale);
    data["marks"] = dump_json(line_marks(result, explanation, files, visit.locale));
    return data;
}

}  // namespace

HttpResponse history(Visit& visit) {
    SubmissionFilter filter{
        .user = visit.is_staff() ? parse_id(visit.query("user")) : visit.user->id,
        .before = parse_id(visit.query("before")),
        .limit = kHistoryPageSize + 1};
    if (!visit.query("problem").empty()) {
        filter.problem = visit.query("problem");
    }
    if (visit.is_staff() && !visit.is_instructor()) {
        filter.among = std::vector{visit.user->id};
        std::ranges::transform(students_of(visit), std::back_inserter(*filter.among), &User::id);
    }
    std::vector<StoredSubmission> submissions = submissions_seen(visit, filter);
    Json data{{"only_problem", filter.problem.value_or("")}};
    if (visit.is_staff() && filter.user && filter.user != visit.user->id) {
        data["only_user"] = name_and_login(visit.person(visit.query("user")));
    }
    if (submissions.size() > kHistoryPageSize) {
        submissions.pop_back();
        data["older"] = "/submissions?before=" + std::to_string(submissions.back().id) +
                        "&problem=" + url_path(visit.query("problem")) +
                        "&user=" + url_path(visit.query("user"));
    }
    data["submissions"] = submissions_data(visit, submissions);
    return visit.page("history", say("site.submissions"), std::move(data));
}

HttpResponse submission(Visit& visit) {
    const SubmissionView view = view_submission(visit, visit.parts.at(0));
    const StoredSubmission& stored = view.submission;
    Json data = news_data(visit, view);
    data["time"] = time_data(stored.time);
    const Terms& terms = visit.policy().terms(stored.user, stored.problem);
    const std::optional<int> days = terms.days_late(stored.time);
    data["late"] = days == 0 ? ""
                             : visit.words(days ? say("term.came_late", *days,
                                                      format_points(terms.percent_off(*days)))
                                                : say("site.late_note"));
    data["comments"] = comments_data(visit, stored.id, files_to_show(visit, stored.id));
    data["has_earlier"] =
        !visit.site.store
             .submissions(
                 {.user = stored.user, .problem = stored.problem, .before = stored.id, .limit = 1})
             .empty();
    data["stale"] = staleness(visit.site.judging.revisions())(stored);
    data["editable"] = visit.site.judging.course().has(stored.problem);
    if (visit.is_staff()) {
        data["author"] = name_and_login(visit.site.store.user(stored.user).value_or(User()));
        data["author_id"] = stored.user;
        data["worker"] = stored.worker;
    }
    return visit.page("submission", say("site.submission", stored.id), std::move(data));
}

HttpResponse submission_news(Visit& visit) {
    // No news comes as its place in the queue moves up.
    if (std::optional<Parking> parking = wait_for_news(visit, 5s)) {
        return {.parking = std::move(parking)};
    }
    const SubmissionView view = view_submission(visit, visit.parts.at(0));
    return {.body = visit.fragment("news", news_data(visit, view))};
}

}  // namespace judge::handlers
