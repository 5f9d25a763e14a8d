#include "worker/runs.hpp"

#include "engine/lab/unmarked_runs.hpp"
#include "engine/secret_files.hpp"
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

PlannedTrial plan_own(Revision& revision, const Text& name, const OwnInput& own, bool may_check) {
    engine::TestCase given{.input = Blob::of(own.input), .args = own.args};
    for (const intake::SubmittedFile& file : own.files) {
        given.files.push_back({file.name, Blob::of(file.bytes)});
    }
    engine::Trial trial = engine::own_trial(revision, std::move(given), name.english());
    trial.unchecked =
        may_check ? engine::risk_of_solving(revision, trial.test) : say("site.run.unchecked");
    return {name, std::move(trial)};
}

std::vector<PlannedTrial> plan_trials(Revision& revision, const RunRequest& request) {
    const Problem& problem = revision.problem();
    std::vector<PlannedTrial> plan;
    if (request.own) {
        plan.push_back(plan_own(revision, say("site.run.own"), *request.own, request.may_check));
    }
    for (size_t index = 0;
         !request.own && index < problem.tests.size() && plan.size() < kMostSamplesRun; ++index) {
        const problem::Test& test = problem.tests[index];
        if (const problem::Group& group = problem.groups[test.group];
            group.name == problem::kSampleGroup && !group.hidden &&
            (request.sample.empty() || request.sample == test.name)) {
            const Text name = say("site.run.sample", plan.size() + 1);
            plan.push_back({test.title.empty() ? name : name + " (" + test.title + ")",
                            {.test = revision.tests().load(index), .has_answer = true}});
        }
    }
    for (size_t i = 0; i < request.personal_tests.size(); ++i) {
        if (request.personal_tests[i] != request.own) {
            plan.push_back(plan_own(revision, say("site.run.personal", i + 1),
                                    request.personal_tests[i], request.may_check));
        }
    }
    return plan;
}

// A student's run is shown no file of a hidden test's, even if it names one.
void drop_hidden_panes(const std::set<std::string>& hidden, const engine::TestCase& test,
                       engine::Evidence& evidence) {
    std::erase_if(evidence.panes, [&](const engine::Pane& pane) {
        return pane.role == engine::Pane::Role::kGivenFile && hidden.contains(pane.name) &&
               find_blob(test.files, pane.name) == nullptr;
    });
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

void add_unit_tests(term::RunOutcome& outcome, Revision& revision, const Source& source,
                    const std::string& only, const std::stop_token& stop) {
    for (engine::Experiment& experiment : engine::run_visible_tests(revision, source, only, stop)) {
        const Text name = experiment.result.name;
        outcome.trials.push_back({name, std::move(experiment), {}, true});
    }
    const Problem& problem = revision.problem();
    for (const problem::Test& test : problem.tests) {
        if (!problem.groups[test.group].hidden) {
            outcome.unit_tests.push_back(test.name);
        }
    }
}

}  // namespace

term::RunOutcome carry_out(Revision& revision, const RunRequest& request,
                           const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    const Source source =
        problem::source_for(problem, request.submission, revision.engine().languages);
    term::RunOutcome outcome{.isolation = revision.engine().sandbox.isolation(),
                             .takes_others = problem.takes_other_answers()};
    if (!problem.harness->takes_input) {
        add_unit_tests(outcome, revision, source, request.sample, stop);
        return outcome;
    }
    const std::set<std::string> hidden_files = engine::files_for_hidden_tests(problem);
    for (const PlannedTrial& planned : plan_trials(revision, request)) {
        engine::Experiment experiment =
            engine::run_experiment(revision, source, planned.trial, stop);
        drop_hidden_panes(hidden_files, planned.trial.test, experiment.evidence);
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

void fields(auto& field, worker::OwnInput& own) {
    field("input", own.input)("args", own.args)("files", own.files);
}

void fields(auto& field, worker::RunRequest& request) {
    field.version();
    field("files", request.submission.files)("own", request.own)("sample", request.sample);
    field("own_tests", request.personal_tests)("check", request.may_check);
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
    field("unit_tests", outcome.unit_tests);
}

}  // namespace judge::engine::stored

namespace judge::engine {

template Json stored_form(const worker::RunRequest&, Bytes);
template Json stored_form(const term::RunOutcome&, Bytes);
template worker::RunRequest from_stored_form(const Json&);
template term::RunOutcome from_stored_form(const Json&);

}  // namespace judge::engine
