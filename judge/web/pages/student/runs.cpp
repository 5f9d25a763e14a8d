// Running code without handing it in, on the site and through the API.

#include "worker/runs.hpp"
#include "base/strings.hpp"
#include "engine/stored_form.hpp"
#include "report/html/result_html.hpp"
#include "web/coursework.hpp"
#include "web/hand_in.hpp"
#include "web/handlers.hpp"
#include "web/pages/student/workspace.hpp"

namespace judge::web {
namespace {

constexpr RateLimit kRunsPerUser{"runs", 20, 2s};

std::string typed_input(const RequestContext& context) {
    return replace_all(context.field("input"), "\r\n", "\n");
}

Id start_run(const RequestContext& context, const TakenWork& work, std::optional<std::string> input,
             std::vector<std::string> tests) {
    const std::shared_ptr<Revision> revision = context.revision();
    const Problem& problem = revision->problem();
    if (!problem.harness->takes_input) {
        throw UserError(say("unit.no_input", problem.id));
    }
    if (input && input->size() > worker::kMaxOwnInput) {
        throw HttpError(
            413, say("file.too_big", say("site.run.own"), format_size(worker::kMaxOwnInput)));
    }
    take_turn(context.site.store, kRunsPerUser, std::to_string(context.user->id),
              "site.run.too_many");
    const worker::RunRequest request{work.submission, std::move(input), std::move(tests),
                                     viewer_of(context, problem.id).checks_own_input()};
    const Id id = context.site.store.add_run({.user = context.user->id,
                                              .problem = problem.id,
                                              .request = pack_json(engine::stored_form(request))},
                                             work.language->id);
    context.site.judging.wake();
    return id;
}

struct OpenedRun {
    Id id = 0;
    std::string problem;
    worker::RunRequest request;
    std::optional<term::RunView> view;  // absent while it waits
};

OpenedRun open_run(const RequestContext& context, std::string_view id) {
    const std::optional<store::StoredRun> run = context.site.store.run(parse_id(id).value_or(0));
    if (!run || run->user != context.user->id || context.impersonator ||
        !context.may_see(run->problem)) {
        throw HttpError::not_found();
    }
    OpenedRun opened{run->id, run->problem};
    const ProblemViewer viewer = viewer_of(context, run->problem);
    try {
        opened.request = engine::from_stored_form<worker::RunRequest>(unpack_json(run->request));
        if (!run->outcome.empty()) {
            opened.view = term::view_for(
                viewer, engine::from_stored_form<term::RunOutcome>(unpack_json(run->outcome)));
        }
    } catch (const JudgeError&) {
        throw HttpError::not_found();  // runs are not kept from one form to the next
    }
    return opened;
}

HttpResponse run_json(const OpenedRun& run, int status) {
    HttpResponse response =
        json_response({{"id", run.id},
                       {"problem", run.problem},
                       {"data", run.view ? engine::stored_form(**run.view) : Json()}});
    response.status = status;
    return response;
}

}  // namespace

std::optional<Parking> wait_for_run(const RequestContext& context, std::string_view id) {
    worker::Judging& judging = context.site.judging;
    const Id key = -parse_id(id).value_or(0);
    const std::uint64_t version = judging.progress(key).version;
    const std::optional<store::StoredRun> run = context.site.store.run(-key);
    if (!run || !run->outcome.empty() || run->user != context.user->id ||
        context.request.waited_out) {
        return std::nullopt;
    }
    return Parking{[&judging, key, version](std::function<void()> wake) {
                       judging.watch(key, version, std::move(wake));
                   },
                   5s};
}

Json run_data(const RequestContext& context, std::string_view id) try {
    const OpenedRun run = open_run(context, id);
    Json data{
        {"id", run.id}, {"waits", !run.view}, {"marks", "[]"}, {"run_path", url_path(run.problem)}};
    if (run.request.input) {
        data["own_input"] = *run.request.input;
    }
    if (run.view) {
        data["fault"] = context.words((*run.view)->fault);
        data["trials"] = report::trial_fragments(*run.view, context.locale);
        data["marks"] = dump_json(report::line_marks(
            *run.view, intake::shown_files(run.request.submission), context.locale));
    }
    return data;
} catch (const HttpError&) {
    return nullptr;  // only the latest few are kept
}

Json personal_tests_data(const RequestContext& context) {
    Json data{{"tests", Json::array()}};
    for (const std::string& input : drafts_of(context).tests()) {
        data["tests"].push_back(
            {{"label", context.words(say("site.run.personal", data["tests"].size() + 1))},
             {"hash", hash_of(input)},
             {"text", textarea_html(input)}});
    }
    return data;
}

namespace handlers {

HttpResponse run_code(RequestContext& context) {
    const std::string& problem = context.problem_id();
    try {
        keep_typed_draft(context);
        const Id id = start_run(
            context, take_work(context, problem, typed_uploads(context), ""),
            context.field("on") == "input" ? std::optional(typed_input(context)) : std::nullopt,
            drafts_of(context).tests());
        // The script wants only the result, and a plain browser the whole page.
        return {.status = 303,
                .headers = {{"Location", context.field("part").empty()
                                             ? local_link("/problems/" + problem) +
                                                   "?run=" + std::to_string(id) + "#news"
                                             : "/runs/" + std::to_string(id)}}};
    } catch (const UserError& error) {
        return refused(problem_page(context, error.text()), error);
    }
}

HttpResponse run_news(RequestContext& context) {
    open_run(context, context.parts.at(0));
    if (std::optional<Parking> parking = wait_for_run(context, context.parts.at(0))) {
        return {.parking = std::move(parking)};
    }
    return {.body = context.fragment("run", run_data(context, context.parts.at(0)))};
}

HttpResponse change_personal_tests(RequestContext& context) {
    try {
        keep_typed_draft(context);
        if (const std::string hash = context.field("remove"); !hash.empty()) {
            drafts_of(context).remove_test(hash);
        } else {
            drafts_of(context).add_test(typed_input(context));
        }
        return redirect_to("/problems/" + context.problem_id());
    } catch (const UserError& error) {
        return refused(problem_page(context, error.text()), error);
    }
}

HttpResponse api_run(RequestContext& context) {
    const std::string& problem = context.problem_id();
    const std::string& body = context.request.body;
    const std::optional<Id> input_size = parse_id(context.query("input_bytes"));
    const size_t split = std::min(static_cast<size_t>(input_size.value_or(0)), body.size());
    const TakenWork work = take_work(
        context, problem, {{body.substr(split), context.query("name")}}, context.encoding());
    const Id id = start_run(context, work,
                            input_size ? std::optional(body.substr(0, split)) : std::nullopt, {});
    return run_json({.id = id, .problem = problem}, 201);
}

HttpResponse api_run_news(RequestContext& context) {
    if (std::optional<Parking> parking = wait_for_run(context, context.parts.at(0))) {
        return {.parking = std::move(parking)};
    }
    return run_json(open_run(context, context.parts.at(0)), 200);
}

}  // namespace handlers
}  // namespace judge::web
