// "Step through", on the site and through the API.

#include "web/pages/student/traces.hpp"

#include "engine/stored_form.hpp"
#include "problem/driven.hpp"
#include "report/html/trace_html.hpp"
#include "report/terminal/trace_view.hpp"
#include "report/trace_json.hpp"
#include "web/hand_in.hpp"
#include "web/handlers.hpp"
#include "web/listing.hpp"
#include "web/own_input.hpp"
#include "web/pages/student/runs.hpp"
#include "web/pages/student/workspace.hpp"
#include "worker/tracing.hpp"

namespace judge::web {
namespace {

using TraceOrigin = term::TracedRun::Origin;

// The visitor, if they may trace in this problem.
ProblemViewer tracing_viewer(const RequestContext& context, const std::string& problem) {
    ProblemViewer viewer = viewer_of(context, problem);
    if (viewer.problem == nullptr) {
        throw UserError(say("step.out_of_order"));
    }
    worker::require_traceable(*viewer.problem);
    if (!viewer.may_trace()) {
        throw UserError(say("step.turned_off"));
    }
    return viewer;
}

Id queue_trace(const RequestContext& context, const Problem& problem,
               const worker::TraceRequest& request, Id spared = 0) {
    if (!problem.harness->takes_input && request.run.own) {
        throw UserError(say("unit.no_input", problem.id));
    }
    const Source source = problem::source_for(problem, request.run.submission,
                                              context.site.judging.engine().languages);
    return queue_run(context, problem.id, worker::stored_request(request), *source.language,
                     spared);
}

worker::TraceRequest trace_of_code(const term::Viewer& viewer, Submission code,
                                   std::optional<worker::OwnInput> own, std::string test) {
    const TraceOrigin origin = own ? TraceOrigin::kOwnInput : TraceOrigin::kTest;
    return {{.submission = std::move(code),
             .own = std::move(own),
             .may_check = viewer.checks_own_input(),
             .sample = origin == TraceOrigin::kTest ? std::move(test) : ""},
            origin};
}

struct QueuedTrace {
    Id id = 0;
    std::string problem;
};

// On `test`. Without one, on what it is shown to fail on, or else on the first sample.
QueuedTrace trace_submission(const RequestContext& context, const std::string& test) {
    const OpenedSubmission opened = open_submission(context, context.parts.at(0));
    const term::ShownSubmission& shown = *opened.submission;
    const ProblemViewer viewer = tracing_viewer(context, shown.problem);
    const std::optional<worker::TraceRequest> failure =
        shown.view && test.empty() ? trace_of_failure(viewer, *shown.view) : std::nullopt;
    worker::TraceRequest request = failure.value_or(
        trace_of_code(viewer, {}, std::nullopt, test_to_run(context, *viewer.problem, test)));
    request.run.submission = context.site.store.files(shown.id);
    return {queue_trace(context, *viewer.problem, request), shown.problem};
}

HttpResponse go_to_trace(const RequestContext& context, Id id) {
    const std::optional<Id> step = parse_id(context.field("step"));
    return see_other("/traces/" + std::to_string(id) +
                     (step ? "?step=" + std::to_string(*step) : ""));
}

store::StoredRun own_trace(const RequestContext& context) {
    store::StoredRun run = own_run(context, context.parts.at(0), say("step.trace_gone"));
    if (!worker::is_trace_request(run.request)) {
        throw HttpError::not_found();
    }
    return run;
}

// Under the rules as they are now. It must have ended.
term::TraceView view_of_trace(const RequestContext& context, const store::StoredRun& run) try {
    return term::view_for(viewer_of(context, run.problem),
                          engine::from_stored_form<term::TracedRun>(unpack_json(run.outcome)));
} catch (const JudgeError&) {
    throw HttpError(404, say("step.trace_gone"));
}

HttpResponse trace_answer(const QueuedTrace& trace, Json more, int status) {
    more.update({{"id", trace.id}, {"problem", trace.problem}});
    return json_response(std::move(more), status);
}

const problem::Test* visible_test(const Problem& problem, const std::string& name) {
    const auto test = std::ranges::find(problem.tests, name, &problem::Test::name);
    return test != problem.tests.end() && !problem.groups[test->group].hidden ? &*test : nullptr;
}

}  // namespace

bool offers_trace(const RequestContext& context, const term::Viewer& viewer) {
    return viewer.problem != nullptr && worker::can_be_traced(*viewer.problem) &&
           viewer.may_trace() && !context.impersonator;
}

std::optional<worker::TraceRequest> trace_of_failure(const term::Viewer& viewer,
                                                     const term::ResultView& view) {
    const auto& [result, explanation] = *view;
    const std::optional<explain::Counterexample>& example = explanation.counterexample;
    if (viewer.problem == nullptr || (!example && !result.first_failure) ||
        result.verdict == Verdict::kJE) {
        return std::nullopt;
    }
    const std::string& name =
        example ? example->from_test : result.tests.at(*result.first_failure).name;
    const problem::Test* test = visible_test(*viewer.problem, name);
    if (test == nullptr && !(example && name.empty())) {
        return std::nullopt;
    }
    worker::TraceRequest request{{.sample = name}};
    if (!example) {
        return request;
    }
    request.origin = TraceOrigin::kCounterexample;
    request.is_of_visible_tests = viewer.holds_hidden();
    std::ranges::copy_if(explanation.hints, std::back_inserter(request.clues),
                         [](const explain::Hint& hint) { return hint.step.has_value(); });
    if (test != nullptr && test->is_command() && !example->is_inferred) {
        return request;  // it is the test as that stands
    }
    request.run.own = given_in(example->evidence);
    return request.run.own ? std::optional(request) : std::nullopt;
}

namespace handlers {

HttpResponse step_through_run(RequestContext& context) {
    const OpenedRun run =
        open_run(context, own_run(context, context.parts.at(0), say("step.run_gone")));
    const ProblemViewer viewer = tracing_viewer(context, run.problem);
    const std::string trial = context.field("trial");
    if (!run.view || trial.empty() ||
        std::ranges::count((*run.view)->trials, trial, &term::RunOutcome::Trial::id) == 0) {
        throw UserError(say("step.no_such_test"));
    }
    return go_to_trace(context,
                       queue_trace(context, *viewer.problem,
                                   trace_of_code(viewer, run.request.submission,
                                                 worker::input_of_trial(run.request, trial), trial),
                                   run.id));
}

HttpResponse step_through_submission(RequestContext& context) {
    return go_to_trace(context, trace_submission(context, context.field("test")).id);
}

// While it waits, the page asks for itself again, and so needs no script.
HttpResponse trace(RequestContext& context) {
    const store::StoredRun run = own_trace(context);
    const std::string path = "/traces/" + std::to_string(run.id);
    const std::optional<Id> number = parse_id(context.query("step"));
    const std::string step = number ? "step=" + std::to_string(*number) : "";
    const bool has_waited = !context.query("wait").empty();
    Json data{{"problem", context.words(title_of_problem(context, run.problem))},
              {"problem_path", url_path(run.problem)}};
    if (run.outcome.empty()) {
        if (std::optional<Parking> parking =
                has_waited ? wait_for_run(context, context.parts.at(0)) : std::nullopt) {
            return {.parking = std::move(parking)};
        }
        HttpResponse page = context.page("stepping", say("step.button"), std::move(data));
        page.headers.emplace_back("Refresh", "0; url=" + path + "?wait=1&" + step);
        return page;
    }
    if (has_waited || number) {
        return see_other(path + (number ? "#" : "") + step);
    }
    const term::TraceView view = view_of_trace(context, run);
    data.update({{"wide", true}, {"has_player", !view->trace.steps.empty()}});
    if (view->fault.empty()) {
        data["origin"] = context.words(report::origin_of(*view));
        data["player"] = report::trace_fragment(view, context.locale);
    } else {
        data["fault"] = context.words(view->fault);
    }
    data["has_ended"] = true;
    return context.page("stepping", say("step.button"), std::move(data));
}

HttpResponse api_trace(RequestContext& context) {
    const std::string& problem = context.problem_id();
    const ProblemViewer viewer = tracing_viewer(context, problem);
    std::string_view body = context.request.body;
    std::optional<worker::OwnInput> own = cut_own_input(context, body);
    const TakenWork work = take_work(context, problem, {{std::string(body), context.query("name")}},
                                     context.encoding());
    const worker::TraceRequest request =
        trace_of_code(viewer, work.submission, std::move(own),
                      test_to_run(context, *viewer.problem, context.query("sample")));
    return trace_answer({queue_trace(context, *viewer.problem, request), problem}, Json::object(),
                        201);
}

HttpResponse api_trace_submission(RequestContext& context) {
    return trace_answer(trace_submission(context, context.query("sample")), Json::object(), 201);
}

HttpResponse api_trace_news(RequestContext& context) {
    if (std::optional<Parking> parking = wait_for_run(context, context.parts.at(0))) {
        return {.parking = std::move(parking)};
    }
    const store::StoredRun run = own_trace(context);
    Json answer{{"trace", nullptr}, {"fault", nullptr}};
    if (!run.outcome.empty()) {
        const term::TraceView view = view_of_trace(context, run);
        if (view->fault.empty()) {
            answer["trace"] = report::trace_json(view, run.problem, context.locale);
        } else {
            answer["fault"] = context.words(view->fault);
        }
    }
    return trace_answer({run.id, run.problem}, std::move(answer), 200);
}

}  // namespace handlers
}  // namespace judge::web
