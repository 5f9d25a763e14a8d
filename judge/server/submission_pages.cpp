#include "report/result_html.hpp"
#include "server/coursework.hpp"
#include "server/handlers.hpp"
#include "server/staleness.hpp"

namespace judge::handlers {
namespace {

constexpr size_t kHistoryPageSize = 50;

Json progress_data(const Visit& visit, const SubmissionView& view) {
    const LiveProgress& progress = view.progress;
    Json tests = Json::array();
    for (const TestResult& test : view.tests_so_far) {
        tests.push_back({{"name", test.name}, {"code", code_of(test.verdict)}});
    }
    const Text activity = progress.stage == LiveProgress::Stage::kIdle ? say("site.state.queued")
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
    Json data{{"id", stored.id},          {"problem", stored.problem},
              {"file", stored.file_name}, {"version", view.progress.version},
              {"state", state},           {"reloads", state != "done"}};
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
    data["result"] = result_fragment(
        view.judged->result, view.judged->explanation,
        {.files = files_to_show(visit, stored.id), .takes_others = view.takes_others},
        visit.locale);
    return data;
}

}  // namespace

HttpResponse history(Visit& visit) {
    SubmissionFilter filter{
        .user = visit.is_instructor() ? parse_id(visit.query("user")) : visit.user->id,
        .before = parse_id(visit.query("before")),
        .limit = kHistoryPageSize + 1};
    if (!visit.query("problem").empty()) {
        filter.problem = visit.query("problem");
    }
    std::vector<StoredSubmission> submissions = visit.site.store.submissions(filter);
    Json data{{"only_problem", filter.problem.value_or("")}};
    if (visit.is_instructor() && filter.user) {
        data["only_user"] = name_and_login(visit.site.store.user(*filter.user).value_or(User()));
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
    data["problem_path"] = url_path(stored.problem);
    data["time"] = time_data(stored.time);
    data["late"] = is_late(stored, visit.site.store.deadlines());
    data["stale"] = staleness(visit.site.judging.revisions())(stored);
    // The editor holds one file.
    data["editable"] = visit.site.judging.course().has(stored.problem) &&
                       files_to_show(visit, stored.id).size() == 1;
    if (visit.is_instructor()) {
        data["author"] = name_and_login(visit.site.store.user(stored.user).value_or(User()));
        data["author_id"] = stored.user;
    }
    return visit.page("submission", say("site.submission", stored.id), std::move(data));
}

HttpResponse submission_news(Visit& visit) {
    if (std::optional<Parking> parking = wait_for_news(visit)) {
        return {.parking = std::move(parking)};
    }
    const SubmissionView view = view_submission(visit, visit.parts.at(0));
    return {.body = visit.fragment("news", news_data(visit, view))};
}

}  // namespace judge::handlers
