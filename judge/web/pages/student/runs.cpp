// Running code without handing it in, on the site and through the API.

#include "worker/runs.hpp"
#include "base/strings.hpp"
#include "report/html/result_html.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/pages/student/workspace.hpp"

namespace judge {
namespace {

constexpr RateLimit kRunsPerUser{"runs", 20, 2s};

std::string typed_input(const Visit& visit) {
    return replace_all(visit.field("input"), "\r\n", "\n");
}

Id start_run(const Visit& visit, const TakenWork& work, std::optional<std::string> input,
             std::vector<std::string> tests) {
    const std::shared_ptr<Revision> revision = visit.revision();
    const Problem& problem = revision->problem();
    if (problem.is_lab) {
        throw UserError(say("unit.no_input", problem.id));
    }
    if (input && input->size() > kMaxOwnInput) {
        throw HttpError(413, say("file.too_big", say("site.run.own"), format_size(kMaxOwnInput)));
    }
    take_turn(visit.site.store, kRunsPerUser, std::to_string(visit.user->id), "site.run.too_many");
    const bool may_check =
        visit.is_staff() ||
        std::min(problem.feedback, restraint_on(visit, problem.id).feedback) != Feedback::kVerdict;
    const RunRequest request{work.submission, std::move(input), std::move(tests), may_check};
    const Id id = visit.site.store.add_run(
        {.user = visit.user->id, .problem = problem.id, .request = pack_json(json_of(request))},
        work.language->id);
    visit.site.judging.wake();
    return id;
}

StoredRun run_for(const Visit& visit, std::string_view id) {
    const std::optional<StoredRun> run = visit.site.store.run(parse_id(id).value_or(0));
    if (!run || run->user != visit.user->id || visit.onlooker || !visit.may_see(run->problem)) {
        throw HttpError::not_found();
    }
    return *run;
}

HttpResponse run_json(const StoredRun& run, int status) {
    HttpResponse response =
        json_response({{"id", run.id},
                       {"problem", run.problem},
                       {"data", run.outcome.empty() ? Json() : unpack_json(run.outcome)}});
    response.status = status;
    return response;
}

}  // namespace

std::optional<Parking> wait_for_run(const Visit& visit, std::string_view id) {
    Judging& judging = visit.site.judging;
    const Id key = -parse_id(id).value_or(0);
    const std::uint64_t version = judging.progress(key).version;
    const std::optional<StoredRun> run = visit.site.store.run(-key);
    if (!run || !run->outcome.empty() || run->user != visit.user->id || visit.request.waited_out) {
        return std::nullopt;
    }
    return Parking{[&judging, key, version](std::function<void()> wake) {
                       judging.watch(key, version, std::move(wake));
                   },
                   5s};
}

Json run_data(const Visit& visit, std::string_view id) try {
    const StoredRun run = run_for(visit, id);
    const RunRequest request = request_from(unpack_json(run.request));
    Json data{{"id", run.id},
              {"waits", run.outcome.empty()},
              {"marks", "[]"},
              {"run_path", url_path(run.problem)}};
    if (request.input) {
        data["own_input"] = *request.input;
    }
    if (run.outcome.empty()) {
        return data;
    }
    const RunOutcome outcome = outcome_from(unpack_json(run.outcome));
    data["fault"] = visit.words(outcome.fault);
    // Only the first that fails is unfolded, or else the first.
    const auto failed = std::ranges::find_if(outcome.trials, [](const RunOutcome::Trial& trial) {
        return trial.experiment.result.verdict != Verdict::kAC;
    });
    for (const RunOutcome::Trial& trial : outcome.trials) {
        const bool is_open =
            &trial == (failed != outcome.trials.end() ? &*failed : outcome.trials.data());
        data["trials"].push_back(experiment_fragment(trial.name, trial.experiment, trial.picture,
                                                     {.takes_others = outcome.takes_others},
                                                     is_open, visit.locale));
    }
    if (!outcome.trials.empty()) {
        const Experiment& first = outcome.trials.front().experiment;
        data["marks"] = dump_json(
            line_marks({.verdict = first.result.verdict, .diagnostics = first.diagnostics}, {},
                       shown_files(request.submission), visit.locale));
    }
    return data;
} catch (const HttpError&) {
    return nullptr;  // only the latest few are kept
}

Json personal_tests_data(const Visit& visit) {
    Json data{{"tests", Json::array()}};
    for (const std::string& input : desk_of(visit).tests()) {
        data["tests"].push_back(
            {{"label", visit.words(say("site.run.personal", data["tests"].size() + 1))},
             {"hash", hash_of(input)},
             {"text", textarea_html(input)}});
    }
    return data;
}

namespace handlers {

HttpResponse run_code(Visit& visit) {
    const std::string& problem = visit.problem_id();
    try {
        keep_typed_draft(visit);
        const Id id = start_run(
            visit, take_work(visit, problem, as_uploads(typed_files(visit, problem)), ""),
            visit.field("on") == "input" ? std::optional(typed_input(visit)) : std::nullopt,
            desk_of(visit).tests());
        // The script wants only the result, and a plain browser the whole page.
        return {.status = 303,
                .headers = {{"Location", visit.field("part").empty()
                                             ? local_link("/problems/" + problem) +
                                                   "?run=" + std::to_string(id) + "#news"
                                             : "/runs/" + std::to_string(id)}}};
    } catch (const UserError& error) {
        return refused(problem_page(visit, error.text()), error);
    }
}

HttpResponse run_news(Visit& visit) {
    run_for(visit, visit.parts.at(0));
    if (std::optional<Parking> parking = wait_for_run(visit, visit.parts.at(0))) {
        return {.parking = std::move(parking)};
    }
    return {.body = visit.fragment("run", run_data(visit, visit.parts.at(0)))};
}

HttpResponse change_personal_tests(Visit& visit) {
    try {
        keep_typed_draft(visit);
        if (const std::string hash = visit.field("remove"); !hash.empty()) {
            desk_of(visit).remove_test(hash);
        } else {
            desk_of(visit).add_test(typed_input(visit));
        }
        return redirect_to("/problems/" + visit.problem_id());
    } catch (const UserError& error) {
        return refused(problem_page(visit, error.text()), error);
    }
}

HttpResponse api_run(Visit& visit) {
    const std::string& problem = visit.problem_id();
    const std::string& body = visit.request.body;
    const std::optional<Id> input_size = parse_id(visit.query("input_bytes"));
    const size_t split = std::min(static_cast<size_t>(input_size.value_or(0)), body.size());
    const TakenWork work =
        take_work(visit, problem, {{body.substr(split), visit.query("name")}}, visit.encoding());
    const Id id = start_run(visit, work,
                            input_size ? std::optional(body.substr(0, split)) : std::nullopt, {});
    return run_json({.id = id, .problem = problem}, 201);
}

HttpResponse api_run_news(Visit& visit) {
    if (std::optional<Parking> parking = wait_for_run(visit, visit.parts.at(0))) {
        return {.parking = std::move(parking)};
    }
    return run_json(run_for(visit, visit.parts.at(0)), 200);
}

}  // namespace handlers
}  // namespace judge
