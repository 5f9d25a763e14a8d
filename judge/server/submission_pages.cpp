#include "report/result_html.hpp"
#include "server/coursework.hpp"
#include "server/handlers.hpp"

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

// The data of the template "news": the part of the page that changes.
Json news_data(const Visit& visit, const SubmissionView& view) {
    const Entry& entry = view.entry;
    const std::string state = state_of(entry, view.progress);
    Json data{{"id", entry.id},
              {"problem", entry.problem},
              {"file", entry.file_name},
              {"version", view.progress.version},
              {"state", state},
              {"explaining", state == "explaining"},
              {"reloads", state != "done"}};
    if (!view.findings) {
        data["progress"] = progress_data(visit, view);
        return data;
    }
    const std::string source = clean_text(visit.site.store.source(entry.id), entry.file_name);
    data["result"] = result_fragment(
        view.findings->result, view.findings->explanation,
        {.source = source, .by_checker = has_checker(visit, entry.problem)}, visit.locale);
    return data;
}

}  // namespace

HttpResponse history(Visit& visit) {
    EntryFilter filter{
        .user = visit.is_instructor() ? parse_id(visit.query("user")) : visit.user->id,
        .before = parse_id(visit.query("before")),
        .limit = kHistoryPageSize + 1};
    if (!visit.query("problem").empty()) {
        filter.problem = visit.query("problem");
    }
    std::vector<Entry> entries = visit.site.store.entries(filter);
    Json data{{"only_problem", filter.problem.value_or("")}};
    if (visit.is_instructor() && filter.user) {
        data["only_user"] = name_and_login(visit.site.store.user(*filter.user).value_or(User()));
    }
    if (entries.size() > kHistoryPageSize) {
        entries.pop_back();
        data["older"] = "/submissions?before=" + std::to_string(entries.back().id) +
                        "&problem=" + url_path(visit.query("problem")) +
                        "&user=" + url_path(visit.query("user"));
    }
    data["entries"] = entries_data(visit, entries);
    return visit.page("history", say("site.submissions"), std::move(data));
}

HttpResponse submission(Visit& visit) {
    const SubmissionView view = view_submission(visit, visit.parts.at(0));
    const Entry& entry = view.entry;
    Json data = news_data(visit, view);
    data["problem_path"] = url_path(entry.problem);
    data["time"] = time_data(entry.time);
    data["late"] = entry.late;
    if (visit.is_instructor()) {
        data["author"] = name_and_login(visit.site.store.user(entry.user).value_or(User()));
        data["author_id"] = entry.user;
    }
    return visit.page("submission", say("site.submission", entry.id), std::move(data));
}

HttpResponse submission_news(Visit& visit) {
    if (std::optional<Parking> parking = wait_for_news(visit)) {
        return {.parking = std::move(parking)};
    }
    const SubmissionView view = view_submission(visit, visit.parts.at(0));
    return {.body = visit.fragment("news", news_data(visit, view))};
}

}  // namespace judge::handlers
