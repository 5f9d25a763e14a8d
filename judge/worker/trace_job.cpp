#include "worker/trace_job.hpp"

#include "engine/lab/unmarked_runs.hpp"
#include "engine/stored_form.hpp"
#include "problem/driven.hpp"
#include "worker/tracing.hpp"

// In a unity build, runs.cpp brings the definitions into sight without the fields of these.
extern template judge::Json judge::engine::stored_form(const judge::Explanation&, judge::Bytes);
extern template judge::Explanation judge::engine::from_stored_form(const judge::Json&);
extern template judge::Json judge::engine::stored_form(const judge::term::TracedRun&, judge::Bytes);

namespace judge::worker {
namespace {

size_t visible_test_named(const Problem& problem, const std::string& name) {
    const auto test = std::ranges::find(problem.tests, name, &problem::Test::name);
    if (test == problem.tests.end() || problem.groups[test->group].hidden) {
        throw UserError(say("step.no_such_test"));
    }
    return static_cast<size_t>(test - problem.tests.begin());
}

engine::Trial trial_to_trace(Revision& revision, const RunRequest& request) {
    std::optional<engine::TestCase> test;
    if (!request.sample.empty()) {
        test = revision.tests().load(visible_test_named(revision.problem(), request.sample));
    }
    if (!request.own) {
        return {.test = test.value(), .has_answer = true};
    }
    engine::Trial trial = trial_of(revision, *request.own, request.may_check, say("site.run.own"));
    if (test && test->given_hash() == trial.test.given_hash()) {
        return {.test = *test, .has_answer = true};
    }
    if (test) {  // it was made from that
        trial.test.checker_args = test->checker_args;
        trial.test.time_limit = test->time_limit;
        trial.test.memory_limit = test->memory_limit;
    }
    return trial;
}

term::TracedRun trace_for(Revision& revision, const TraceRequest& request,
                          const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    require_traceable(problem);
    RunRequest wanted = request.run;
    const Source source =
        problem::source_for(problem, wanted.submission, revision.engine().languages);
    const bool is_lab = !problem.harness->takes_input;
    if (!(is_lab ? engine::build_with_visible_tests(revision, source) : revision.build(source))
             .program) {
        throw UserError(say("step.not_compiled"));
    }
    if (is_lab) {
        return trace_unit_test(revision, source, wanted.sample, stop);
    }
    if (!wanted.own && wanted.sample.empty()) {
        const std::optional<size_t> sample = first_sample(problem);
        if (!sample) {
            throw UserError(say("site.run.no_samples"));
        }
        wanted.sample = problem.tests[*sample].name;
    }
    const engine::Trial trial = trial_to_trace(revision, wanted);
    term::TracedRun run = TracedSolution(revision, source, 1).on(trial, stop);
    run.origin = request.origin;
    if (!request.clues.empty()) {
        run.clues = request.clues;
    }
    run.test = wanted.sample;
    run.is_of_visible_tests = request.is_of_visible_tests;
    return run;
}

}  // namespace

Json stored_request(const TraceRequest& request) {
    return {{"trace", engine::stored_form(request.run)},
            {"origin", request.origin},
            {"visible", request.is_of_visible_tests},
            {"clues", engine::stored_form(Explanation{.hints = request.clues})}};
}

bool is_trace_request(const std::string& request) try {
    return unpack_json(request).contains("trace");
} catch (const std::exception&) {
    return false;  // it is damaged
}

std::string carry_out_trace(Revision& revision, const std::string& request,
                            const std::stop_token& stop) {
    const Json stored = unpack_json(request);
    return pack_json(engine::stored_form(trace_for(
        revision,
        {engine::from_stored_form<RunRequest>(stored.at("trace")), stored.at("origin"),
         stored.at("visible"), engine::from_stored_form<Explanation>(stored.at("clues")).hints},
        stop)));
}

std::string failed_trace(const Text& fault) {
    return pack_json(engine::stored_form(term::TracedRun{.fault = fault}));
}

}  // namespace judge::worker
