// Running code without handing it in, on the site and through the API.

#include "web/pages/student/runs.hpp"

#include "author/test_names.hpp"
#include "base/strings.hpp"
#include "engine/stored_form.hpp"
#include "report/html/result_html.hpp"
#include "report/lab_run.hpp"
#include "web/coursework.hpp"
#include "web/hand_in.hpp"
#include "web/handlers.hpp"
#include "web/own_input.hpp"
#include "web/pages/student/traces.hpp"
#include "web/pages/student/workspace.hpp"

namespace judge::web {
namespace {

constexpr RateLimit kRunsPerUser{"runs", 20, 2s};

Id start_run(const RequestContext& context, const TakenWork& work,
             std::optional<worker::OwnInput> own, std::vector<worker::OwnInput> tests,
             const std::string& name = "") {
    const std::shared_ptr<Revision> revision = context.revision();
    const Problem& problem = revision->problem();
    if (!problem.harness->takes_input && own) {
        throw UserError(say("unit.no_input", problem.id));
    }
    const std::string sample = test_to_run(context, problem, name);
    const worker::RunRequest request{work.submission, std::move(own), std::move(tests),
                                     viewer_of(context, problem.id).checks_own_input(), sample};
    return queue_run(context, problem.id, engine::stored_form(request), *work.language);
}

// It would be run each time, and say nothing of the program.
void require_valid_input(const RequestContext& context, const worker::OwnInput& own) try {
    const std::shared_ptr<Revision> revision = context.revision();
    if (const std::optional<Text> complaint =
            worker::trial_of(*revision, own, false, say("site.run.own")).complaint) {
        throw UserError(say("site.run.not_kept", *complaint));
    }
} catch (const JudgeError&) {
    // The problem's fault must not cost the student their input.
}

HttpResponse run_json(const OpenedRun& run, int status) {
    return json_response({{"id", run.id},
                          {"problem", run.problem},
                          {"data", run.view ? engine::stored_form(**run.view) : Json()}},
                         status);
}

}  // namespace

// Other tests may be secret, and so may their names.
std::string test_to_run(const RequestContext& context, const Problem& problem,
                        const std::string& name) {
    if (name.empty()) {
        return name;
    }
    if (!problem.harness->takes_input) {
        const ProblemViewer reader = viewer_of(context, problem.id);
        return author::visible_unit_test_named(
            problem, name,
            reader.audience == term::Audience::kStudent &&
                reader.feedback() == problem::Feedback::kVerdict);
    }
    std::string sample = contains(name, "/") ? name : "sample/" + name;
    if (std::ranges::none_of(problem.tests, [&](const problem::Test& test) {
            return test.name == sample && problem.groups[test.group].name == problem::kSampleGroup;
        })) {
        throw UserError(say("site.run.no_such_sample", sample));
    }
    return sample;
}

std::optional<worker::OwnInput> cut_own_input(const RequestContext& context,
                                              std::string_view& body) {
    const auto cut = [&](std::string_view size) {
        const std::optional<Id> count = size.empty() ? 0 : parse_id(size);
        if (!count || static_cast<size_t>(*count) > body.size()) {
            throw UserError(say("site.run.bad_sizes"));
        }
        const std::string_view part = body.substr(0, static_cast<size_t>(*count));
        body.remove_prefix(part.size());
        return part;
    };
    const auto cut_name = [](std::string_view& part) {
        const size_t end = part.find('\0');
        if (end == part.npos) {
            throw UserError(say("site.run.bad_sizes"));
        }
        return std::string(std::exchange(part, part.substr(end + 1)).substr(0, end));
    };
    const std::string input_size = context.query("input_bytes");
    const std::string args_size = context.query("args_bytes");
    const std::string file_sizes = context.query("file_bytes");
    if ((input_size + args_size + file_sizes).empty()) {
        return std::nullopt;
    }
    worker::OwnInput own{std::string(cut(input_size))};
    for (std::string_view args = cut(args_size); !args.empty();) {
        own.args.push_back(cut_name(args));
    }
    for (const std::string& size : split_words(replace_all(file_sizes, ",", " "))) {
        std::string_view file = cut(size);
        std::string name = cut_name(file);
        own.files.push_back({std::move(name), std::string(file)});
    }
    require_runnable(own);
    return own;
}

Id queue_run(const RequestContext& context, const std::string& problem, const Json& request,
             const Language& language, Id spared) {
    take_turn(context.site.store, kRunsPerUser, std::to_string(context.user->id),
              "site.run.too_many");
    const Id id = context.site.store.add_run(
        {.user = context.user->id, .problem = problem, .request = pack_json(request)}, language.id,
        spared);
    context.site.judging.wake();
    return id;
}

store::StoredRun own_run(const RequestContext& context, std::string_view id, const Text& if_gone) {
    std::optional<store::StoredRun> run = context.site.store.run(parse_id(id).value_or(0));
    if (!run || run->user != context.user->id || context.impersonator ||
        !context.may_see(run->problem)) {
        throw HttpError(404, if_gone);
    }
    return std::move(*run);
}

OpenedRun open_run(const RequestContext& context, const store::StoredRun& run) {
    OpenedRun opened{run.id, run.problem};
    const ProblemViewer viewer = viewer_of(context, run.problem);
    try {
        opened.request = engine::from_stored_form<worker::RunRequest>(unpack_json(run.request));
        if (!run.outcome.empty()) {
            opened.view = term::view_for(
                viewer, engine::from_stored_form<term::RunOutcome>(unpack_json(run.outcome)));
        }
    } catch (const JudgeError&) {
        throw HttpError::not_found();  // runs are not kept from one form to the next
    }
    return opened;
}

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
    const OpenedRun run = open_run(context, own_run(context, id));
    Json data{
        {"id", run.id}, {"waits", !run.view}, {"marks", "[]"}, {"run_path", url_path(run.problem)}};
    data["own_input"] = run.request.own.has_value();
    if (run.view) {
        data["fault"] = context.words((*run.view)->fault);
        data["tally"] = context.words(report::unit_test_tally(**run.view));
        const bool traces = offers_trace(context, viewer_of(context, run.problem));
        data["traces"] = traces;
        data["trials"] = report::trial_fragments(*run.view, context.locale, traces);
        data["marks"] = dump_json(report::line_marks(
            *run.view, intake::shown_files(run.request.submission), context.locale));
    }
    return data;
} catch (const HttpError&) {
    return nullptr;  // only the latest few are kept
}

Json personal_tests_data(const RequestContext& context) {
    Json data{{"tests", Json::array()}};
    for (const store::TypedFiles& test : drafts_of(context).tests()) {
        data["tests"].push_back(
            {{"label", context.words(say("site.run.personal", data["tests"].size() + 1))},
             {"hash", store::hash_of_test(test)},
             {"typed", dump_json(store::files_json(test))}});
    }
    return data;
}

namespace handlers {

HttpResponse run_code(RequestContext& context) {
    const std::string& problem = context.problem_id();
    try {
        keep_typed_draft(context);
        std::vector<worker::OwnInput> tests;
        std::ranges::transform(drafts_of(context).tests(), std::back_inserter(tests), own_input_of);
        const Id id = start_run(context, take_work(context, problem, typed_uploads(context), ""),
                                context.field("on") == "input"
                                    ? std::optional(own_input_of(typed_input(context)))
                                    : std::nullopt,
                                std::move(tests));
        // The script wants only the result, and a plain browser the whole page.
        return see_other(context.field("part").empty() ? local_link("/problems/" + problem) +
                                                             "?run=" + std::to_string(id) + "#news"
                                                       : "/runs/" + std::to_string(id));
    } catch (const UserError& error) {
        return refused(problem_page(context, error.text()), error);
    }
}

HttpResponse run_news(RequestContext& context) {
    open_run(context, own_run(context, context.parts.at(0)));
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
            const store::TypedFiles test = typed_input(context);
            require_valid_input(context, own_input_of(test));
            drafts_of(context).add_test(test);
        }
        return redirect_to("/problems/" + context.problem_id());
    } catch (const UserError& error) {
        return refused(problem_page(context, error.text()), error);
    }
}

HttpResponse api_run(RequestContext& context) {
    const std::string& problem = context.problem_id();
    std::string_view body = context.request.body;
    std::optional<worker::OwnInput> own = cut_own_input(context, body);
    const TakenWork work = take_work(context, problem, {{std::string(body), context.query("name")}},
                                     context.encoding());
    const Id id = start_run(context, work, std::move(own), {}, context.query("sample"));
    return run_json({.id = id, .problem = problem}, 201);
}

HttpResponse api_run_news(RequestContext& context) {
    if (std::optional<Parking> parking = wait_for_run(context, context.parts.at(0))) {
        return {.parking = std::move(parking)};
    }
    return run_json(open_run(context, own_run(context, context.parts.at(0))), 200);
}

}  // namespace handlers
}  // namespace judge::web
