#include "engine/stored_form.hpp"
#include "report/json_report.hpp"
#include "server/coursework.hpp"
#include "server/handlers.hpp"
#include "server/roster.hpp"
#include "server/staleness.hpp"
#include "server/times.hpp"

namespace judge::handlers {
namespace {

Json submission_json(const StoredSubmission& stored, const LiveProgress& progress,
                     const Deadlines& deadlines, const IsStale& is_stale) {
    const std::optional<Standing>& standing = stored.standing;
    const bool is_scored = standing && standing->verdict != Verdict::kJE;
    return {{"id", stored.id},
            {"problem", stored.problem},
            {"source", stored.file_name},
            {"submitted", iso_time(stored.time)},
            {"url", "/submissions/" + std::to_string(stored.id)},
            {"late", is_late(stored, deadlines)},
            {"stale", is_stale(stored)},
            {"state", state_of(stored, progress)},
            {"version", progress.version},
            {"verdict", standing ? Json(code_of(standing->verdict)) : Json()},
            {"score", is_scored ? number_json(standing->score) : Json()}};
}

HttpResponse submission_response(const Visit& visit, std::string_view id) {
    const SubmissionView view = view_submission(visit, id);
    Json json = submission_json(view.submission, view.progress, visit.site.store.deadlines(),
                                staleness(visit.site.judging.revisions()));
    if (view.is_damaged) {
        json["damage"] = visit.words(DamagedRow(view.submission.id).text());
    }
    json["total"] = view.progress.total;
    json["tests"] = Json::array();
    for (const TestResult& test : view.tests_so_far) {
        json["tests"].push_back({{"name", test.name}, {"verdict", code_of(test.verdict)}});
    }
    json["result"] =
        view.judged ? explanation_json(view.judged->result, view.judged->explanation, visit.locale)
                    : Json();
    if (view.judged && visit.query("data") == "1") {
        json["data"] = stored_form(view.judged->result);
        json["by_checker"] = view.takes_others;
        json["explains"] = view.explains;
    }
    return json_response(std::move(json));
}

}  // namespace

HttpResponse api_me(Visit& visit) {
    const User& user = *visit.user;
    return json_response(
        {{"login", user.login}, {"name", user.name}, {"role", code_of(user.role)}});
}

HttpResponse api_problems(Visit& visit) {
    Json rows = Json::array();
    for (const auto& [id, title, max_score, deadline, mark] : assignments_of(visit)) {
        rows.push_back({{"id", id},
                        {"title", visit.words(title)},
                        {"max_score", max_score ? number_json(*max_score) : Json()},
                        {"best_score", mark ? number_json(mark->standing.score) : Json()},
                        {"deadline", deadline ? Json(iso_time(*deadline)) : Json()}});
    }
    return json_response({{"problems", rows}});
}

HttpResponse api_submit(Visit& visit) {
    if (visit.header("content-type").starts_with("multipart/")) {
        throw UserError(say("site.submit.form_body"));
    }
    const Id id = hand_in(visit, visit.revision()->problem().id,
                          {{visit.request.body, visit.query("name")}}, visit.encoding());
    HttpResponse response = submission_response(visit, std::to_string(id));
    response.status = 201;
    return response;
}

HttpResponse api_history(Visit& visit) {
    const Deadlines deadlines = visit.site.store.deadlines();
    const IsStale is_stale = staleness(visit.site.judging.revisions());
    Json rows = Json::array();
    for (const StoredSubmission& stored : visit.site.store.submissions(
             {.user = visit.user->id, .before = parse_id(visit.query("before"))})) {
        rows.push_back(
            submission_json(stored, visit.site.judging.progress(stored.id), deadlines, is_stale));
    }
    return json_response({{"submissions", rows}});
}

HttpResponse api_submission(Visit& visit) {
    if (std::optional<Parking> parking = wait_for_news(visit)) {
        return {.parking = std::move(parking)};
    }
    return submission_response(visit, visit.parts.at(0));
}

}  // namespace judge::handlers
