#include "term/view.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/score.hpp"
#include "explain/clues/clues.hpp"

namespace judge::term {

class Gate {
public:
    template <typename Value>
    static View<Value> pass(Value value) {
        return View<Value>(std::move(value));
    }
};

namespace {

class Secrets {
public:
    explicit Secrets(const Problem* problem) : problem_(problem) {
        if (problem == nullptr) {
            return;
        }
        has_hidden_ = std::ranges::any_of(problem->groups, &problem::Group::hidden);
        for (const problem::Test& test : problem->tests) {
            if (!problem->groups[test.group].hidden) {
                open_tests_.insert(test.name);
            }
        }
        for (const problem::Group& group : problem->groups) {
            if (!group.hidden) {
                open_groups_.insert(group.name);
            }
        }
    }

    bool has_problem() const { return problem_ != nullptr; }

    // What is gone may have been moved to where it is hidden.
    bool hides_test(std::string_view name) const {
        return problem_ == nullptr ? name.substr(0, name.find('/')) != problem::kSampleGroup
                                   : has_hidden_ && !open_tests_.contains(name);
    }

    bool hides_group(std::string_view name) const {
        return problem_ == nullptr ? name != problem::kSampleGroup
                                   : has_hidden_ && !open_groups_.contains(name);
    }

private:
    const Problem* problem_;
    bool has_hidden_ = false;
    std::set<std::string_view> open_tests_;
    std::set<std::string_view> open_groups_;
};

void withhold_tests(Result& result, const Secrets& secrets, bool shows_only_samples) {
    std::vector<size_t> counts(result.groups.size());
    for (engine::TestResult& test : result.tests) {
        const size_t number = ++counts.at(test.group);
        test.staff_message.clear();
        const std::string& group = result.groups[test.group].group.name;
        if (secrets.hides_test(test.name) ||
            (shows_only_samples && to_lower(group) != problem::kSampleGroup)) {
            test = {.name = group + "/#" + std::to_string(number),
                    .group = test.group,
                    .verdict = test.verdict,
                    .score = test.score,
                    .is_withheld = true};
        } else if (test.verdict == Verdict::kJE) {
            test.message = {};
        }
    }
}

// Without a counterexample, the causes were found on the first failure. Growth is measured on
// generated inputs, and so is the line at which the work is done.
void withhold_explanation(Explanation& explanation, bool failed_in_secret, const Secrets& secrets) {
    const std::optional<explain::Counterexample>& example = explanation.counterexample;
    const bool has_causes =
        explanation.crash || !explanation.hints.empty() ||
        std::ranges::any_of(explanation.suspects, [&](const explain::Suspect& suspect) {
            return suspect.kind != FaultKind::kSlow || !explanation.growth;
        });
    if (example ? !example->from_test.empty() && secrets.hides_test(example->from_test)
                : failed_in_secret && has_causes) {
        // A note that says why there is no example is still true.
        const Text note =
            example || explanation.note.empty() ? say("explain.withheld") : explanation.note;
        explanation = {.note = secrets.has_problem() ? note : say("explain.withheld_missing")};
    } else if (!example && failed_in_secret) {
        explanation.shortfall.reset();
    }
}

// It may have been made while the problem allowed more.
void turn_down(Explanation& explanation, problem::Feedback allowed, Verdict verdict) {
    if (allowed == problem::Feedback::kVerdict) {
        const bool has_failed = verdict != Verdict::kAC && verdict != Verdict::kJE;
        explanation = {.note = has_failed ? say("why.turned_off") : Text()};
    } else if (allowed == problem::Feedback::kExample) {
        explanation.suspects.clear();
        std::erase_if(explanation.hints, explain::is_clue);
        explanation.shortfall.reset();
        explanation.crash.reset();
        explanation.is_provisional = false;
    }
}

void turn_down(RunOutcome& run, problem::Feedback allowed) {
    if (allowed == problem::Feedback::kVerdict) {
        run.compile_hints.clear();
    }
    for (RunOutcome::Trial& trial : run.trials) {
        trial.crash = allowed == problem::Feedback::kLine ? trial.crash : std::nullopt;
    }
}

bool is_hidden_group(const engine::GroupResult& group) {
    return group.group.hidden;
}

// The groups' scores as if no test had run but those that the result has.
void score_groups_anew(Result& result, const Problem& problem) try {
    for (engine::GroupResult& group : result.groups) {
        group.score = 0;
        group.blocked_by.clear();
    }
    std::map<std::string, engine::TestResult> known;
    for (const engine::TestResult& test : result.tests) {
        known[test.name] = test;
    }
    std::vector<engine::TestResult> tests;
    tests.reserve(problem.tests.size());
    for (const problem::Test& test : problem.tests) {
        tests.push_back(known[test.name]);
    }
    const std::vector<engine::SubtaskResult> subtasks = engine::score_subtasks(problem, tests);
    const auto has_failed = [&](const std::string& name) {
        const auto place =
            std::ranges::find(problem.scoring.subtasks, name, &problem::Subtask::name) -
            problem.scoring.subtasks.begin();
        return subtasks.at(static_cast<size_t>(place)).verdict != Verdict::kAC;
    };
    for (size_t i = 0; i < subtasks.size(); ++i) {
        const std::optional<size_t> index = problem.scoring.subtasks[i].group;
        for (engine::GroupResult& group : result.groups) {
            if (index && group.group.name == problem.groups[*index].name) {
                group.score = std::min(subtasks[i].score, group.group.points);
                const std::vector<std::string>& required = problem.groups[*index].required;
                const auto blocker = std::ranges::find_if(required, has_failed);
                group.blocked_by =
                    blocker == required.end() || group.group.points == 0 ? "" : *blocker;
            }
        }
    }
} catch (const JudgeError&) {
    return;  // a score that cannot be right earns nothing yet
}

// Leaves the visible groups, with their tests and scores.
void drop_hidden_groups(Result& result, const Secrets& secrets, const Problem* problem,
                        bool has_newly_hidden) {
    // In these cases the stored scores of the visible groups depend on hidden tests. A group that
    // was visible may have been required by another.
    bool is_entangled = has_newly_hidden || result.verdict == Verdict::kJE ||
                        (problem != nullptr && problem->scoring.needs_acceptance);
    std::erase_if(result.tests, [&](const engine::TestResult& test) {
        const bool is_in_hidden = is_hidden_group(result.groups[test.group]);
        is_entangled |= !is_in_hidden && secrets.hides_test(test.name);
        return is_in_hidden || secrets.hides_test(test.name);
    });
    for (engine::TestResult& test : result.tests) {
        test.group -= static_cast<size_t>(
            std::ranges::count_if(std::span(result.groups).first(test.group), is_hidden_group));
    }
    std::erase_if(result.groups, is_hidden_group);
    if (is_entangled && problem != nullptr && !result.tests.empty()) {
        score_groups_anew(result, *problem);
    }
    result.score = result.max_score = 0;
    for (engine::GroupResult& group : result.groups) {
        group.passed = !result.tests.empty();
        group.score = problem != nullptr ? group.score : 0;  // it cannot be scored anew
        group.blocked_by = problem != nullptr ? group.blocked_by : "";
        result.score += group.score;
        result.max_score += group.group.points;
    }
    for (const engine::TestResult& test : result.tests) {
        result.groups[test.group].passed &= test.verdict == Verdict::kAC;
    }
}

// The evidence of the first visible failure. None if other tests were visible when it was kept:
// whether it is there would then tell of a test that is hidden now.
std::optional<engine::Evidence> evidence_to_show(const Result& result, const Secrets& secrets) {
    const std::optional<size_t> visible = result.first_visible_failure();
    if (!visible ||
        std::ranges::any_of(result.tests,
                            [&](const engine::TestResult& test) {
                                return !is_hidden_group(result.groups[test.group]) &&
                                       secrets.hides_test(test.name);
                            }) ||
        std::ranges::any_of(result.groups, [&](const engine::GroupResult& group) {
            return is_hidden_group(group) && !secrets.hides_group(group.group.name);
        })) {
        return std::nullopt;
    }
    return visible == result.first_failure && result.evidence ? result.evidence
                                                              : result.visible_evidence;
}

// A lab's hidden groups may come first, and their failure tells a student nothing.
void put_visible_failure_first(Result& result, const Secrets& secrets) {
    const std::optional<size_t> visible = result.first_visible_failure();
    if (visible && visible != result.first_failure && result.verdict != Verdict::kJE) {
        result.evidence = evidence_to_show(result, secrets);
        result.first_failure = visible;
        result.message = result.tests[*visible].message;
    }
}

void hold_back_hidden(Result& result, const Secrets& secrets, const Problem* problem,
                      bool has_newly_hidden) {
    const bool has_run = !result.tests.empty();
    drop_hidden_groups(result, secrets, problem, has_newly_hidden);
    // These are hashes of the hidden tests too.
    result.record.tests_hash.clear();
    result.record.revision.clear();
    if (!has_run) {
        return;
    }
    const auto fault = std::ranges::find(result.tests, Verdict::kJE, &engine::TestResult::verdict);
    const std::optional<size_t> failure = fault != result.tests.end()
                                              ? std::optional<size_t>(fault - result.tests.begin())
                                              : result.first_visible_failure();
    result.first_failure = failure;
    result.verdict = failure ? result.tests[*failure].verdict : Verdict::kAC;
    result.message = failure ? result.tests[*failure].message : Text();
    result.score = result.verdict == Verdict::kJE ? 0 : result.score;
}

void withhold_from_student(explain::ExplainedResult& whole, const Viewer& viewer,
                           const Secrets& secrets) {
    Result& result = whole.result;
    withhold_tests(result, secrets, viewer.feedback() == problem::Feedback::kVerdict);
    result.visible_evidence.reset();
    const bool failed_in_secret =
        result.first_failure && result.tests.at(*result.first_failure).is_withheld;
    if (failed_in_secret || result.verdict == Verdict::kJE) {
        result.message = {};
        result.evidence.reset();
    }
    withhold_explanation(whole.explanation, failed_in_secret, secrets);
}

ResultView view_of_result(const Viewer& viewer, explain::ExplainedResult whole,
                          Explanation visible_explanation) {
    Result& result = whole.result;
    const Secrets secrets(viewer.problem);
    if (viewer.holds_hidden()) {
        result.evidence = evidence_to_show(result, secrets);
    } else if (viewer.audience == Audience::kStudent && viewer.problem != nullptr &&
               !viewer.problem->harness->takes_input) {
        put_visible_failure_first(result, secrets);
    }
    bool has_newly_hidden = false;
    for (engine::GroupResult& group : result.groups) {
        has_newly_hidden |= !group.group.hidden && secrets.hides_group(group.group.name);
        group.group.hidden = secrets.hides_group(group.group.name);
    }
    if (viewer.audience == Audience::kStaff) {
        return Gate::pass(std::move(whole));
    }
    if (viewer.holds_hidden()) {
        hold_back_hidden(result, secrets, viewer.problem, has_newly_hidden);
        whole.explanation = std::move(visible_explanation);
    }
    for (explain::Suspect& suspect : whole.explanation.suspects) {
        suspect.edit.clear();
    }
    turn_down(whole.explanation, viewer.feedback(), result.verdict);
    if (viewer.audience == Audience::kStudent) {
        withhold_from_student(whole, viewer, secrets);
        const bool was_built_with_secrets =
            has_newly_hidden && viewer.problem != nullptr && !viewer.problem->harness->takes_input;
        result.diagnostics = was_built_with_secrets ? "" : result.diagnostics;
    }
    if (viewer.holds_hidden() && result.verdict == Verdict::kAC) {
        whole.explanation = {.note = say("why.held_back")};
    }
    return Gate::pass(std::move(whole));
}

void show_progress(ShownSubmission& shown, const LiveProgress& progress, const Viewer& viewer) {
    const Problem* problem = viewer.problem;
    // Else it has changed since judging began.
    if (problem != nullptr && problem->tests.size() == progress.total) {
        Result so_far{.verdict = Verdict::kSkip};
        for (const problem::Group& group : problem->groups) {
            so_far.groups.push_back({group});
        }
        for (size_t i = 0; i < progress.verdicts.size(); ++i) {
            const problem::Test& test = problem->tests.at(i);
            so_far.tests.push_back({test.name, test.group, progress.verdicts[i]});
        }
        shown.tests_so_far = view_of_result(viewer, {so_far}, {})->result.tests;
    }
    shown.stage = progress.stage;
    if (!viewer.holds_hidden()) {
        shown.total = progress.total;
        shown.ended = progress.verdicts.size();
    } else if (problem != nullptr && progress.total != 0) {
        shown.total = static_cast<size_t>(std::ranges::count_if(
            problem->tests,
            [&](const problem::Test& test) { return !problem->groups[test.group].hidden; }));
        shown.ended = shown.tests_so_far.size();
    }
}

// The real version counts each hidden test, so this one is made of what is shown.
std::uint64_t version_of(const ShownSubmission& shown) {
    constexpr std::uint64_t kJudged = 1'000'000'000;
    if (!shown.view) {
        return 2 * shown.ended + (shown.stage == LiveProgress::Stage::kIdle ? 1 : 2);
    }
    return !shown.explaining ? kJudged + 2
                             : kJudged + ((*shown.view)->explanation.is_provisional ? 1 : 0);
}

void hold_back_submission(ShownSubmission& shown, bool awaits_explanation) {
    shown.standing.reset();
    shown.revision.clear();  // it goes stale when a hidden test changes
    shown.explaining = false;
    if (shown.view) {
        const Result& seen = (*shown.view)->result;
        shown.standing = {seen.verdict, seen.score, seen.max_score};
        shown.explaining =
            awaits_explanation && seen.verdict != Verdict::kAC && seen.verdict != Verdict::kJE;
    }
    shown.version = version_of(shown);
}

// A dialogue's input cannot be told apart from its check. Of a command, what the reference did
// decides which status is an error and which panes there are; with prompts, what is dropped.
bool is_shaped_by_answer(const engine::Experiment& experiment, const Problem* problem) {
    using Role = engine::Pane::Role;
    const engine::Evidence& evidence = experiment.evidence;
    return evidence.has(Role::kInteractorInput) ||
           (experiment.unchecked.empty() && experiment.result.runs != 0 &&
            (evidence.has(Role::kCommand) || problem == nullptr || problem->has_commands() ||
             problem->has_prompts));
}

void withhold_answer(RunOutcome::Trial& trial) {
    engine::Experiment& experiment = trial.experiment;
    if (experiment.unchecked.empty() &&
        (experiment.result.verdict == Verdict::kAC || experiment.result.verdict == Verdict::kWA)) {
        experiment.result.verdict = Verdict::kAC;
        experiment.result.message = {};
        experiment.result.score.reset();
    }
    // The validator's complaint about the input stays.
    if (experiment.unchecked.empty() || experiment.lacks_answer) {
        experiment.unchecked = say("site.run.unchecked");
        experiment.lacks_answer = false;
    }
    experiment.evidence.withhold_expected();
    trial.picture = {};
}

// A run tells no more of a test than a submission does, and nothing of one that is now hidden.
void withhold_unit_tests(RunOutcome& run, const Viewer& viewer) {
    const Secrets secrets(viewer.problem);
    const auto is_hidden = [&](const std::string& test) { return secrets.hides_test(test); };
    const std::string diagnostics =
        run.trials.empty() || std::ranges::any_of(run.unit_tests, is_hidden)
            ? ""
            : run.trials.front().experiment.diagnostics;
    std::erase_if(run.trials, [&](const RunOutcome::Trial& trial) {
        return !trial.name.empty() && is_hidden(trial.experiment.result.name);
    });
    run.unit_tests.clear();
    if (diagnostics.empty()) {
        run.compile_hints.clear();  // they quote it
    }
    std::map<std::string, size_t> counts;  // by group
    for (RunOutcome::Trial& trial : run.trials) {
        const engine::TestResult& result = trial.experiment.result;
        const std::string group = result.name.substr(0, result.name.find('/'));
        if (!trial.name.empty() && viewer.feedback() == problem::Feedback::kVerdict &&
            to_lower(group) != problem::kSampleGroup) {
            const std::string name = group + "/#" + std::to_string(++counts[group]);
            trial = {name,
                     {.result = {.name = name, .verdict = result.verdict, .is_withheld = true}},
                     {},
                     true};
        }
        trial.experiment.diagnostics = run.unit_tests.empty() ? diagnostics : "";
        run.unit_tests.push_back(trial.experiment.result.name);
    }
    run.fault = run.trials.empty() ? say("lab_run.now_hidden") : run.fault;
}

// Empty if the reader may see it.
Text refusal_of_trace(const Viewer& viewer, const TracedRun& run) {
    if (!viewer.may_trace()) {
        return say("step.turned_off");
    }
    if (viewer.audience != Audience::kStudent) {
        return {};
    }
    const Secrets secrets(viewer.problem);
    const auto is_hidden = [&](const std::string& test) { return secrets.hides_test(test); };
    // Hidden tests go into the search for an example, so one from before the hold is held too.
    const bool is_held = run.origin == TracedRun::Origin::kCounterexample &&
                         viewer.holds_hidden() && !run.is_of_visible_tests;
    return is_held || (!run.test.empty() && is_hidden(run.test)) ||
                   std::ranges::any_of(run.unit_tests, is_hidden)
               ? say("step.now_hidden")
               : Text();
}

void withhold_answer(TracedRun& run, const Problem& problem) {
    if (run.verdict) {
        run.clues.clear();
        // The reference decided which exit status is an error.
        run.trace.ending = problem.has_commands() || !run.args.empty() ? Text() : run.trace.ending;
    }
    run.verdict.reset();
    run.message = {};
    run.expected.reset();
    run.first_wrong.reset();
}

}  // namespace

problem::Feedback Viewer::feedback() const {
    return problem != nullptr ? std::min(policy.feedback, problem->feedback) : policy.feedback;
}

bool Viewer::holds_hidden() const {
    return audience == Audience::kStudent && policy.holds_hidden &&
           (problem == nullptr || std::ranges::any_of(problem->groups, &problem::Group::hidden));
}

bool Viewer::checks_own_input() const {
    return audience != Audience::kStudent || (problem != nullptr && !policy.holds_hidden &&
                                              feedback() != problem::Feedback::kVerdict);
}

bool Viewer::may_trace() const {
    return audience == Audience::kStaff ||
           (problem != nullptr && feedback() != problem::Feedback::kVerdict);
}

ResultView view_for(const Viewer& viewer, explain::ExplainedResult whole) {
    return view_of_result(viewer, std::move(whole), {});
}

SubmissionView view_for(const Viewer& viewer, WholeSubmission whole) {
    ShownSubmission shown{std::move(whole.stored)};
    shown.version = whole.progress.version;
    if (!shown.standing) {
        show_progress(shown, whole.progress, viewer);
    } else if (whole.judged) {
        shown.view =
            view_of_result(viewer, std::move(*whole.judged), std::move(whole.visible_explanation));
    }
    if (viewer.holds_hidden()) {
        hold_back_submission(shown, whole.awaits_visible_explanation);
    }
    return Gate::pass(std::move(shown));
}

RunView view_for(const Viewer& viewer, RunOutcome whole) {
    if (viewer.audience != Audience::kStaff) {
        turn_down(whole, viewer.feedback());
    }
    if (viewer.audience != Audience::kStudent) {
        return Gate::pass(std::move(whole));
    }
    if (whole.is_of_lab()) {
        withhold_unit_tests(whole, viewer);
    }
    if (!viewer.checks_own_input()) {
        std::erase_if(whole.trials, [&](const RunOutcome::Trial& trial) {
            return !trial.is_sample && is_shaped_by_answer(trial.experiment, viewer.problem);
        });
        whole.fault =
            whole.trials.empty() && whole.fault.empty() ? say("site.run.unchecked") : whole.fault;
    }
    for (RunOutcome::Trial& trial : whole.trials) {
        engine::Experiment& experiment = trial.experiment;
        experiment.result.staff_message.clear();
        if (!trial.is_sample && !viewer.checks_own_input()) {
            withhold_answer(trial);
        }
        if (experiment.lacks_answer) {  // the reason may quote the reference
            experiment.unchecked = say("site.run.no_answer");
        }
    }
    return Gate::pass(std::move(whole));
}

ReviewView view_for(const Viewer& viewer, WholeReview whole) {
    if (viewer.audience != Audience::kStaff) {
        std::erase_if(whole.comments, [](const Comment& comment) { return comment.is_private; });
        whole.review = whole.review && whole.review->is_released ? whole.review : std::nullopt;
    }
    return Gate::pass(std::move(whole));
}

TraceView view_for(const Viewer& viewer, TracedRun whole) {
    if (Text refusal = refusal_of_trace(viewer, whole); !refusal.empty()) {
        return Gate::pass(TracedRun{.fault = std::move(refusal)});
    }
    if (viewer.audience != Audience::kStaff && viewer.feedback() != problem::Feedback::kLine) {
        whole.clues.clear();
    }
    if (whole.origin == TracedRun::Origin::kOwnInput && !viewer.checks_own_input()) {
        withhold_answer(whole, *viewer.problem);
    }
    return Gate::pass(std::move(whole));
}

}  // namespace judge::term
