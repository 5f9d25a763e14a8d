#include "worker/runs.hpp"

#include "engine/stored_form.hpp"
#include "explain/counterexample/visualizer.hpp"
#include "problem/driven.hpp"
#include "store/drafts.hpp"

namespace judge::worker {
namespace {

constexpr size_t kMostSamplesRun = 10;

struct PlannedTrial {
    Text name;
    engine::Tools::Admitted admitted;
    std::optional<Blob> answer;  // of a sample
};

std::vector<PlannedTrial> plan_trials(Revision& revision, const RunRequest& request) {
    const Problem& problem = revision.problem();
    std::vector<PlannedTrial> plan;
    const auto add_own = [&](const Text& name, const std::string& input) {
        plan.push_back({name, revision.tools().admit_input(Blob::of(input), name.english())});
    };
    if (request.input) {
        add_own(say("site.run.own"), *request.input);
    }
    for (size_t test = 0;
         !request.input && test < problem.tests.size() && plan.size() < kMostSamplesRun; ++test) {
        if (const problem::Group& group = problem.groups[problem.tests[test].group];
            group.name == problem::kSampleGroup && !group.hidden) {
            const engine::TestData data = revision.tests().load(test);
            plan.push_back({say("site.run.sample", plan.size() + 1), {data.input}, data.answer});
        }
    }
    for (size_t i = 0; i < request.personal_tests.size(); ++i) {
        if (request.personal_tests[i] != request.input) {
            add_own(say("site.run.personal", i + 1), request.personal_tests[i]);
        }
    }
    return plan;
}

engine::Experiment for_a_student(Revision& revision, const Source& source, PlannedTrial planned,
                                 bool may_check, const std::stop_token& stop) {
    const bool is_unchecked = !may_check && !planned.answer && !planned.admitted.complaint;
    if (is_unchecked) {
        if (revision.problem().interactive) {
            throw UserError(say("site.run.unchecked"));
        }
        planned.admitted.complaint = "";
    }
    engine::Experiment experiment =
        engine::run_experiment(revision, source, planned.admitted, planned.answer, stop);
    experiment.result.staff_message.clear();
    experiment.evidence.input = planned.admitted.input;
    if (is_unchecked || experiment.lacks_answer) {
        experiment.unchecked = say(is_unchecked ? "site.run.unchecked" : "site.run.no_answer");
    }
    if (experiment.evidence.is_dialogue) {
        experiment.evidence.answer = {};  // it is the interactor's
    }
    return experiment;
}

explain::Picture picture_of_trial(Revision& revision, const engine::Experiment& experiment) try {
    const engine::Evidence& evidence = experiment.evidence;
    return evidence.answer.empty()
               ? explain::Picture()
               : explain::visualize(revision, {evidence.input, evidence.answer, evidence.output})
                     .picture.value_or(explain::Picture());
} catch (const JudgeError&) {
    return {};  // `judge all` reports a broken visualizer
}

}  // namespace

RunOutcome carry_out(Revision& revision, const RunRequest& request, const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    const Source source =
        problem::source_for(problem, request.submission, revision.engine().languages);
    RunOutcome outcome{.isolation = revision.engine().sandbox.isolation(),
                       .takes_others = problem.takes_other_answers()};
    for (const PlannedTrial& planned : plan_trials(revision, request)) {
        const engine::Experiment experiment =
            for_a_student(revision, source, planned, request.may_check, stop);
        const Verdict verdict = experiment.result.verdict;
        if (verdict == Verdict::kJE) {
            throw JudgeError(experiment.result.message);
        }
        outcome.trials.push_back(
            {planned.name, experiment, picture_of_trial(revision, experiment)});
        if (verdict == Verdict::kCE || verdict == Verdict::kTLE) {
            break;
        }
    }
    outcome.fault = outcome.trials.empty() ? say("site.run.no_samples") : Text();
    return outcome;
}

Json json_of(const RunRequest& request) {
    return {{"input", request.input ? Json(*request.input) : Json()},
            {"tests", request.personal_tests},
            {"check", request.may_check},
            {"files", store::files_json(request.submission.files)}};
}

RunRequest request_from(const Json& json) {
    RunRequest request{.submission = {store::files_from(json.at("files"))},
                       .personal_tests = json.at("tests"),
                       .may_check = json.at("check")};
    if (!json.at("input").is_null()) {
        request.input = json.at("input").get<std::string>();
    }
    return request;
}

Json json_of(const RunOutcome& outcome) {
    Json json{{"trials", Json::array()},
              {"fault", outcome.fault},
              {"isolation", outcome.isolation},
              {"others", outcome.takes_others}};
    for (const auto& [name, experiment, picture] : outcome.trials) {
        const Result result{.diagnostics = experiment.diagnostics,
                            .groups = {{}},
                            .tests = {experiment.result},
                            .evidence = experiment.evidence};
        json["trials"].push_back({{"name", name},
                                  {"result", engine::stored_form(result)},
                                  {"unchecked", experiment.unchecked},
                                  {"svg", picture.svg}});
    }
    return json;
}

RunOutcome outcome_from(const Json& json) {
    RunOutcome outcome{.fault = json.at("fault").get<Text>(),
                       .isolation = json.at("isolation"),
                       .takes_others = json.at("others")};
    for (const Json& trial : json.at("trials")) {
        const auto result = engine::from_stored_form<Result>(trial.at("result"));
        outcome.trials.push_back(
            {trial.at("name").get<Text>(),
             {result.diagnostics, result.tests.at(0), result.evidence.value_or(engine::Evidence()),
              trial.at("unchecked").get<Text>()},
             {.svg = trial.at("svg").get<Text>()}});
    }
    return outcome;
}

}  // namespace judge::worker
