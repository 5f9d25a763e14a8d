#include "engine/stored_form.hpp"
#include "report/json_report.hpp"
#include "term/roster.hpp"
#include "term/times.hpp"
#include "web/coursework.hpp"
#include "web/hand_in.hpp"
#include "web/handlers.hpp"
#include "web/listing.hpp"
#include "worker/staleness.hpp"

namespace judge::web::handlers {
namespace {

Json submission_json(const RequestContext& context, const term::SubmissionView& view,
                     const term::Marks& marks, const term::IsStale& is_stale) {
    const term::ShownSubmission& stored = *view;
    const term::Terms& terms = context.policy().terms(stored.user, stored.problem);
    const std::optional<term::Standing>& standing = stored.standing;
    const bool is_scored = standing && standing->verdict != Verdict::kJE;
    return {{"id", stored.id},
            {"problem", stored.problem},
            {"source", stored.file_name},
            {"submitted", term::iso_time(stored.time)},
            {"url", "/submissions/" + std::to_string(stored.id)},
            {"late", terms.is_late(stored.time)},
            {"counts", marks.counting(stored) == term::Counting::kCounts},
            {"worker", stored.worker.empty() ? Json() : Json(stored.worker)},
            {"stale", is_stale(stored)},
            {"state", state_of(view)},
            {"version", stored.version},
            {"verdict", standing ? Json(problem::code_of(standing->verdict)) : Json()},
            {"score", is_scored ? report::number_json(standing->score) : Json()}};
}

HttpResponse submission_response(const RequestContext& context, std::string_view id) {
    const OpenedSubmission opened = open_submission(context, id);
    const term::SubmissionView& shown = opened.submission;
    Json json = submission_json(context, shown, marks_seen(context, shown->user, shown->problem),
                                worker::staleness(context.site.judging.revisions()));
    if (opened.is_damaged) {
        json["damage"] = context.words(store::DamagedRow(shown->id).text());
    }
    json["ahead"] = opened.ahead;
    json["total"] = shown->total;
    json["tests"] = Json::array();
    for (const engine::TestResult& test : shown->tests_so_far) {
        json["tests"].push_back({{"name", test.name}, {"verdict", problem::code_of(test.verdict)}});
    }
    const std::optional<term::ResultView>& view = shown->view;
    json["result"] = view ? report::explanation_json(*view, context.locale) : Json();
    if (view && context.query("data") == "1") {
        json["data"] = engine::stored_form((*view)->result);
        json["by_checker"] = opened.takes_others();
        json["explains"] = opened.explains();
    }
    return json_response(std::move(json));
}

}  // namespace

HttpResponse api_me(RequestContext& context) {
    const term::User& user = *context.user;
    return json_response(
        {{"login", user.login}, {"name", user.name}, {"role", term::code_of(user.role)}});
}

HttpResponse api_problems(RequestContext& context) {
    Json rows = Json::array();
    for (const auto& [id, title, max_score, terms, mark, attempts_left, is_held, rubric_points] :
         problems_of(context, context.user->id)) {
        const std::optional<Timestamp> deadline = terms->due();
        const std::optional<double> score = mark.score();
        const std::shared_ptr<Revision> revision = context.site.judging.revisions().find(id);
        rows.push_back({{"id", id},
                        {"lab", revision && !revision->problem().harness->takes_input},
                        {"title", context.words(title)},
                        {"max_score", max_score ? report::number_json(*max_score) : Json()},
                        {"best_score", score ? report::number_json(*score) : Json()},
                        {"reckoning", context.words(mark.reckoning())},
                        {"assignment", terms->rules->id.empty() ? Json() : Json(terms->rules->id)},
                        {"attempts_left", attempts_left ? Json(*attempts_left) : Json()},
                        {"deadline", deadline ? Json(term::iso_time(*deadline)) : Json()}});
    }
    return json_response({{"problems", rows}});
}

HttpResponse api_submit(RequestContext& context) {
    if (context.header("content-type").starts_with("multipart/")) {
        throw UserError(say("site.submit.form_body"));
    }
    const Id id = hand_in(context, context.revision()->problem().id,
                          {{context.request.body, context.query("name")}}, context.encoding());
    HttpResponse response = submission_response(context, std::to_string(id));
    response.status = 201;
    return response;
}

HttpResponse api_history(RequestContext& context) {
    const term::IsStale is_stale = worker::staleness(context.site.judging.revisions());
    const term::Marks marks = marks_seen(context, context.user->id);
    Json rows = Json::array();
    for (const term::SubmissionView& view : submissions_seen(
             context, {.user = context.user->id, .before = parse_id(context.query("before"))})) {
        rows.push_back(submission_json(context, view, marks, is_stale));
    }
    return json_response({{"submissions", rows}});
}

HttpResponse api_submission(RequestContext& context) {
    if (std::optional<Parking> parking = wait_for_news(context)) {
        return {.parking = std::move(parking)};
    }
    return submission_response(context, context.parts.at(0));
}

}  // namespace judge::web::handlers
