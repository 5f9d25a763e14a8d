#include "worker/runs.hpp"

#include "engine/harness/drivers.hpp"
#include "engine/lab/unmarked_runs.hpp"
#include "engine/secret_files.hpp"
#include "explain/counterexample/visualizer.hpp"
#include "explain/hints/compile_hints.hpp"
#include "explain/localize/crash.hpp"
#include "explain/stored_causes.hpp"
#include "problem/driven.hpp"

namespace judge::worker {
namespace {

constexpr size_t kMostSamplesRun = 10;
constexpr std::ptrdiff_t kMostCrashesLocated = 3;

struct PlannedTrial {
    Text name;
    engine::Trial trial;
    std::string id;
};

std::string personal_trial(size_t index) {
    return "personal-" + std::to_string(index + 1);
}

std::vector<PlannedTrial> plan_trials(Revision& revision, const RunRequest& request) {
    const Problem& problem = revision.problem();
    std::vector<PlannedTrial> plan;
    const auto plan_own = [&](const Text& name, const OwnInput& own, std::string id) {
        plan.push_back({name, trial_of(revision, own, request.may_check, name), std::move(id)});
    };
    if (request.own) {
        plan_own(say("site.run.own"), *request.own, term::RunOutcome::kOwnTrial);
    }
    for (size_t index = 0;
         !request.own && index < problem.tests.size() && plan.size() < kMostSamplesRun; ++index) {
        const problem::Test& test = problem.tests[index];
        if (const problem::Group& group = problem.groups[test.group];
            group.name == problem::kSampleGroup && !group.hidden &&
            (request.sample.empty() || request.sample == test.name)) {
            const Text name = say("site.run.sample", plan.size() + 1);
            plan.push_back({test.title.empty() ? name : name + " (" + test.title + ")",
                            {.test = revision.tests().load(index), .has_answer = true},
                            test.name});
        }
    }
    for (size_t i = 0; i < request.personal_tests.size(); ++i) {
        if (request.personal_tests[i] != request.own) {
            plan_own(say("site.run.personal", i + 1), request.personal_tests[i], personal_trial(i));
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

// `locate` is given the student's own files. A wrong answer gets no checked build, since a run
// must stay quick.
template <typename Locate>
void add_trial(term::RunOutcome& outcome, term::RunOutcome::Trial trial, Revision& revision,
               const Source& source, Locate locate) {
    const auto has_crashed = [](const auto& tried) {
        const Verdict verdict = tried.experiment.result.verdict;
        return verdict == Verdict::kRE || verdict == Verdict::kMLE;
    };
    if (trial.experiment.result.verdict == Verdict::kCE) {
        outcome.compile_hints = explain::compile_hints(source, trial.experiment.diagnostics);
    }
    if (has_crashed(trial) && revision.problem().feedback == problem::Feedback::kLine &&
        std::ranges::count_if(outcome.trials, has_crashed) < kMostCrashesLocated) {
        try {
            Source own = source;
            engine::drop_copies_of(revision.tools().library(*source.language), own);
            trial.crash = locate(own, trial.experiment);
        } catch (const JudgeError&) {
            // The run stands without its line.
        }
    }
    if (trial.crash && trial.crash->file.empty()) {
        trial.crash->file = source.name;
    }
    outcome.trials.push_back(std::move(trial));
}

term::RunOutcome::Trial& add_run(term::RunOutcome& outcome, Revision& revision,
                                 const Source& source, const PlannedTrial& planned,
                                 const std::stop_token& stop) {
    const engine::Trial& trial = planned.trial;
    add_trial(outcome,
              {planned.name,
               engine::run_experiment(revision, source, trial, stop),
               {},
               trial.has_answer,
               {},
               planned.id},
              revision, source, [&](const Source& own, const engine::Experiment& experiment) {
                  return revision.problem().harness->has_answers
                             ? explain::locate_crash(revision, own, trial.test,
                                                     experiment.evidence.error_output,
                                                     {.stop = stop})
                             : std::nullopt;
              });
    return outcome.trials.back();
}

term::RunOutcome empty_outcome(Revision& revision) {
    return {.isolation = revision.engine().sandbox.isolation(),
            .takes_others = revision.problem().takes_other_answers()};
}

void add_unit_tests(term::RunOutcome& outcome, Revision& revision, const Source& source,
                    const std::string& only, const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    const auto locate = [&](const Source& own, const engine::Experiment& experiment) {
        const auto test =
            std::ranges::find(problem.tests, experiment.result.name, &problem::Test::name);
        const std::optional<compile::Program> program =
            engine::build_with_visible_tests(revision, source).program;
        return program && test != problem.tests.end()
                   ? explain::locate_crash_in_lab(revision, own, *program,
                                                  static_cast<size_t>(test - problem.tests.begin()),
                                                  {.stop = stop})
                   : std::nullopt;
    };
    for (engine::Experiment& experiment : engine::run_visible_tests(revision, source, only, stop)) {
        const std::string name = experiment.result.name;
        add_trial(outcome, {name, std::move(experiment), {}, true, {}, name}, revision, source,
                  locate);
    }
    outcome.unit_tests = visible_test_names(problem);
}

}  // namespace

term::RunOutcome carry_out(Revision& revision, const RunRequest& request,
                           const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    const Source source =
        problem::source_for(problem, request.submission, revision.engine().languages);
    term::RunOutcome outcome = empty_outcome(revision);
    if (!problem.harness->takes_input) {
        add_unit_tests(outcome, revision, source, request.sample, stop);
        return outcome;
    }
    const std::set<std::string> hidden_files = engine::files_for_hidden_tests(problem);
    for (const PlannedTrial& planned : plan_trials(revision, request)) {
        term::RunOutcome::Trial& trial = add_run(outcome, revision, source, planned, stop);
        engine::Experiment& experiment = trial.experiment;
        drop_hidden_panes(hidden_files, planned.trial.test, experiment.evidence);
        const Verdict verdict = experiment.result.verdict;
        if (verdict == Verdict::kJE) {
            throw JudgeError(experiment.result.message);
        }
        trial.picture = picture_of_trial(revision, experiment);
        if (verdict == Verdict::kCE || verdict == Verdict::kTLE) {
            break;
        }
    }
    outcome.fault = outcome.trials.empty() ? say("site.run.no_samples") : Text();
    return outcome;
}

std::vector<std::string> visible_test_names(const Problem& problem) {
    std::vector<std::string> names;
    for (const problem::Test& test : problem.tests) {
        if (!problem.groups[test.group].hidden) {
            names.push_back(test.name);
        }
    }
    return names;
}

engine::Trial trial_of(Revision& revision, const OwnInput& own, bool may_check, const Text& name) {
    engine::TestCase given{.input = Blob::of(own.input), .args = own.args};
    for (const intake::SubmittedFile& file : own.files) {
        given.files.push_back({file.name, Blob::of(file.bytes)});
    }
    engine::Trial trial = engine::own_trial(revision, std::move(given), name.english());
    trial.unchecked =
        may_check ? engine::risk_of_solving(revision, trial.test) : say("site.run.unchecked");
    return trial;
}

std::optional<OwnInput> input_of_trial(const RunRequest& request, const std::string& id) {
    for (size_t i = 0; i < request.personal_tests.size(); ++i) {
        if (id == personal_trial(i)) {
            return request.personal_tests[i];
        }
    }
    return id == term::RunOutcome::kOwnTrial ? request.own : std::nullopt;
}

term::RunOutcome run_once(Revision& revision, const Source& source, const engine::Trial& trial) {
    term::RunOutcome outcome = empty_outcome(revision);
    add_run(outcome, revision, source, {{}, trial}, {});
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
    field("lacks_answer", experiment.lacks_answer)("crash", trial.crash)("id", trial.id);
}

void fields(auto& field, term::RunOutcome& outcome) {
    field.version();
    field("trials", outcome.trials)("fault", outcome.fault);
    field("isolation", outcome.isolation)("others", outcome.takes_others);
    field("unit_tests", outcome.unit_tests)("compile_hints", outcome.compile_hints);
}

}  // namespace judge::engine::stored

namespace judge::engine {

template Json stored_form(const worker::RunRequest&, Bytes);
template Json stored_form(const term::RunOutcome&, Bytes);
template worker::RunRequest from_stored_form(const Json&);
template term::RunOutcome from_stored_form(const Json&);

}  // namespace judge::engine
