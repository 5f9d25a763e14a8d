#include "worker/runs.hpp"

#include "engine/stored_fields.hpp"
#include "explain/counterexample/visualizer.hpp"
#include "problem/driven.hpp"

namespace judge::worker {
namespace {

constexpr size_t kMostSamplesRun = 10;

struct PlannedTrial {
    Text name;
    engine::Trial trial;
};

std::vector<PlannedTrial> plan_trials(Revision& revision, const RunRequest& request) {
    const Problem& problem = revision.problem();
    std::vector<PlannedTrial> plan;
    const auto add_own = [&](const Text& name, const std::string& input) {
        plan.push_back({name, engine::own_trial(revision, {Blob::of(input)}, name.english())});
        plan.back().trial.unchecked = request.may_check ? Text() : say("site.run.unchecked");
    };
    if (request.input) {
        add_own(say("site.run.own"), *request.input);
    }
    for (size_t test = 0;
         !request.input && test < problem.tests.size() && plan.size() < kMostSamplesRun; ++test) {
        if (const problem::Group& group = problem.groups[problem.tests[test].group];
            group.name == problem::kSampleGroup && !group.hidden) {
            plan.push_back({say("site.run.sample", plan.size() + 1),
                            {.test = revision.tests().load(test), .has_answer = true}});
        }
    }
    for (size_t i = 0; i < request.personal_tests.size(); ++i) {
        if (request.personal_tests[i] != request.input) {
            add_own(say("site.run.personal", i + 1), request.personal_tests[i]);
        }
    }
    return plan;
}

explain::Picture picture_of_trial(Revision& revision, const engine::Experiment& experiment) try {
    const engine::Evidence& evidence = experiment.evidence;
    return evidence.answer().empty()
               ? explain::Picture()
               : explain::visualize(revision,
                                    {evidence.input(), evidence.answer(), evidence.output()})
                     .picture.value_or(explain::Picture());
} catch (const JudgeError&) {
    return {};  // `judge all` reports a broken visualizer
}

}  // namespace

term::RunOutcome carry_out(Revision& revision, const RunRequest& request,
                           const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    const Source source =
        problem::source_for(problem, request.submission, revision.engine().languages);
    term::RunOutcome outcome{.isolation = revision.engine().sandbox.isolation(),
                             .takes_others = problem.takes_other_answers()};
    for (const PlannedTrial& planned : plan_trials(revision, request)) {
        const engine::Experiment experiment =
            engine::run_experiment(revision, source, planned.trial, stop);
        const Verdict verdict = experiment.result.verdict;
        if (verdict == Verdict::kJE) {
            throw JudgeError(experiment.result.message);
        }
        outcome.trials.push_back({planned.name, experiment, picture_of_trial(revision, experiment),
                                  planned.trial.has_answer});
        if (verdict == Verdict::kCE || verdict == Verdict::kTLE) {
            break;
        }
    }
    outcome.fault = outcome.trials.empty() ? say("site.run.no_samples") : Text();
    return outcome;
}

}  // namespace judge::worker

namespace judge::engine::stored {

void fields(auto& field, intake::SubmittedFile& file) {
    field("name", file.name)("bytes", file.bytes);
}

void fields(auto& field, worker::RunRequest& request) {
    field.version();
    field("files", request.submission.files)("input", request.input);
    field("tests", request.personal_tests)("check", request.may_check);
    field.require(!request.submission.files.empty());
}

void fields(auto& field, term::RunOutcome::Trial& trial) {
    Experiment& experiment = trial.experiment;
    field("name", trial.name)("sample", trial.is_sample)("svg", trial.picture.svg);
    field("diagnostics", experiment.diagnostics)("result", experiment.result);
    field("evidence", experiment.evidence)("unchecked", experiment.unchecked);
    field("lacks_answer", experiment.lacks_answer);
}

void fields(auto& field, term::RunOutcome& outcome) {
    field.version();
    field("trials", outcome.trials)("fault", outcome.fault);
    field("isolation", outcome.isolation)("others", outcome.takes_others);
}

}  // namespace judge::engine::stored

namespace judge::engine {

template Json stored_form(const worker::RunRequest&, Bytes);
template Json stored_form(const term::RunOutcome&, Bytes);
template worker::RunRequest from_stored_form(const Json&);
template term::RunOutcome from_stored_form(const Json&);

}  // namespace judge::engine
