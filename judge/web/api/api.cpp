#include "engine/stored_form.hpp"
#include "report/json_report.hpp"
#include "term/roster.hpp"
#include "term/times.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "worker/staleness.hpp"

namespace judge::handlers {
namespace {

Json submission_json(const Visit& visit, const StoredSubmission& stored,
                     const LiveProgress& progress, const IsStale& is_stale) {
    const Terms& terms = visit.policy().terms(stored.user, stored.problem);
    const std::optional<Standing>& standing = stored.standing;
    const bool is_scored = standing && standing->verdict != Verdict::kJE;
    return {{"id", stored.id},
            {"problem", stored.problem},
            {"source", stored.file_name},
            {"submitted", iso_time(stored.time)},
            {"url", "/submissions/" + std::to_string(stored.id)},
            {"late", terms.is_late(stored.time)},
            {"counts", terms.days_late(stored.time).has_value()},
            {"worker", stored.worker.empty() ? Json() : Json(stored.worker)},
            {"stale", is_stale(stored)},
            {"state", state_of(stored, progress)},
            {"version", progress.version},
            {"verdict", standing ? Json(code_of(standing->verdict)) : Json()},
            {"score", is_scored ? number_json(standing->score) : Json()}};
}

HttpResponse submission_response(const Visit& visit, std::string_view id) {
    const SubmissionView view = view_submission(visit, id);
    Json json = submission_json(visit, view.submission, view.progress,
                                staleness(visit.site.judging.revisions()));
    if (view.is_damaged) {
        json["damage"] = visit.words(DamagedRow(view.submission.id).text());
    }
    json["ahead"] = view.ahead;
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
    for (const auto& [id, title, max_score, terms, mark, attempts_left] :
         problems_of(visit, visit.user->id)) {
        const std::optional<Timestamp> deadline = terms->due();
        const std::optional<double> score = mark.score();
        rows.push_back({{"id", id},
                        {"title", visit.words(title)},
                        {"max_score", max_score ? number_json(*max_score) : Json()},
                        {"best_score", score ? number_json(*score) : Json()},
                        {"reckoning", visit.words(mark.reckoning())},
                        {"assignment", terms->rules->id.empty() ? Json() : Json(terms->rules->id)},
                        {"attempts_left", attempts_left ? Json(*attempts_left) : Json()},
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
    const IsStale is_stale = staleness(visit.site.judging.revisions());
    Json rows = Json::array();
    for (const StoredSubmission& stored : submissions_seen(
             visit, {.user = visit.user->id, .before = parse_id(visit.query("before"))})) {
        rows.push_back(submission_json(visit, stored,
                                       stored.standing && !stored.explaining &&
                                               restraint_on(visit, stored.problem).holds_hidden
                                           ? LiveProgress()
                                           : visit.site.judging.progress(stored.id),
                                       is_stale));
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
