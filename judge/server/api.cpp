#include "report/json_report.hpp"
#include "server/coursework.hpp"
#include "server/handlers.hpp"
#include "server/roster.hpp"
#include "server/times.hpp"
#include "store/findings.hpp"

namespace judge::handlers {
namespace {

Json entry_json(const Entry& entry, const LiveProgress& progress) {
    const std::optional<Standing>& standing = entry.standing;
    const bool is_scored = standing && standing->verdict != Verdict::kJE;
    return {{"id", entry.id},
            {"problem", entry.problem},
            {"source", entry.file_name},
            {"submitted", iso_time(entry.time)},
            {"url", "/submissions/" + std::to_string(entry.id)},
            {"late", entry.late},
            {"state", state_of(entry, progress)},
            {"version", progress.version},
            {"verdict", standing ? Json(code_of(standing->verdict)) : Json()},
            {"score", is_scored ? number_json(standing->score) : Json()}};
}

HttpResponse submission_response(const Visit& visit, std::string_view id) {
    const SubmissionView view = view_submission(visit, id);
    Json json = entry_json(view.entry, view.progress);
    json["total"] = view.progress.total;
    json["tests"] = Json::array();
    for (const TestResult& test : view.tests_so_far) {
        json["tests"].push_back({{"name", test.name}, {"verdict", code_of(test.verdict)}});
    }
    json["result"] = view.findings ? explanation_json(view.findings->result,
                                                      view.findings->explanation, visit.locale)
                                   : Json();
    if (view.findings && visit.query("data") == "1") {
        json["data"] = data_of(view.findings->result);
        json["by_checker"] = has_checker(visit, view.entry.problem);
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
    for (const auto& [id, title, max_score, deadline, best] : assignments_of(visit)) {
        rows.push_back({{"id", id},
                        {"title", visit.words(title)},
                        {"max_score", max_score ? number_json(*max_score) : Json()},
                        {"best_score", best ? number_json(best->standing.score) : Json()},
                        {"deadline", deadline ? Json(iso_time(*deadline)) : Json()}});
    }
    return json_response({{"problems", rows}});
}

HttpResponse api_submit(Visit& visit) {
    if (visit.header("content-type").starts_with("multipart/")) {
        throw UserError(say("site.submit.form_body"));
    }
    const Id id =
        hand_in(visit, visit.revision()->problem(), visit.query("name"), visit.request.body);
    HttpResponse response = submission_response(visit, std::to_string(id));
    response.status = 201;
    return response;
}

HttpResponse api_history(Visit& visit) {
    Json rows = Json::array();
    for (const Entry& entry : visit.site.store.entries(
             {.user = visit.user->id, .before = parse_id(visit.query("before"))})) {
        rows.push_back(entry_json(entry, visit.site.judging.progress(entry.id)));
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
