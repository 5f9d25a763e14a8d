#include "term/view.hpp"

#include <algorithm>

namespace judge::term {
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

void withhold_tests(Result& result, const Secrets& secrets) {
    std::vector<size_t> counts(result.groups.size());
    for (engine::TestResult& test : result.tests) {
        const size_t number = ++counts.at(test.group);
        test.staff_message.clear();
        if (secrets.hides_test(test.name)) {
            test = {.name = result.groups[test.group].group.name + "/#" + std::to_string(number),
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
        explanation = {
            .note = say(secrets.has_problem() ? "explain.withheld" : "explain.withheld_missing")};
    }
}

// It may have been made while the problem allowed more.
void turn_down(Explanation& explanation, problem::Feedback allowed, Verdict verdict) {
    if (allowed == problem::Feedback::kVerdict) {
        const bool has_failed = verdict != Verdict::kAC && verdict != Verdict::kJE;
        explanation = {.note = has_failed ? say("why.turned_off") : Text()};
    } else if (allowed == problem::Feedback::kExample) {
        explanation.suspects.clear();
        explanation.crash.reset();
        explanation.is_provisional = false;
    }
}

void hold_back_hidden(explain::ExplainedResult& whole) {
    Result& result = whole.result;
    if (result.verdict == Verdict::kJE ||
        std::ranges::none_of(result.groups,
                             [](const engine::GroupResult& group) { return group.group.hidden; })) {
        return;
    }
    const bool failed_openly =
        result.first_failure && !result.tests.at(*result.first_failure).is_withheld;
    const std::string failure = failed_openly ? result.tests[*result.first_failure].name : "";
    std::erase_if(result.tests, [&](const engine::TestResult& test) {
        return test.is_withheld || result.groups[test.group].group.hidden;
    });
    for (engine::TestResult& test : result.tests) {
        test.group -= static_cast<size_t>(std::ranges::count_if(
            std::span(result.groups).first(test.group),
            [](const engine::GroupResult& group) { return group.group.hidden; }));
    }
    std::erase_if(result.groups,
                  [](const engine::GroupResult& group) { return group.group.hidden; });
    result.score = result.max_score = 0;
    for (const engine::GroupResult& group : result.groups) {
        result.score += group.score;
        result.max_score += group.group.points;
    }
    if (result.verdict == Verdict::kCE) {
        return;
    }
    const auto failed = std::ranges::find_if(result.tests, [&](const engine::TestResult& test) {
        return failed_openly ? test.name == failure
                             : test.verdict != Verdict::kAC && test.verdict != Verdict::kSkip;
    });
    const bool has_failed = failed != result.tests.end();
    result.first_failure =
        has_failed ? std::optional<size_t>(failed - result.tests.begin()) : std::nullopt;
    result.verdict = has_failed ? failed->verdict : Verdict::kAC;
    if (!failed_openly) {
        result.message = has_failed ? failed->message : Text();
        whole.explanation = {.note = say("why.held_back")};
    }
}

}  // namespace

explain::ExplainedResult view_for(Audience audience, explain::ExplainedResult whole,
                                  const Problem* problem, const FeedbackPolicy& policy) {
    Result& result = whole.result;
    const Secrets secrets(problem);
    bool was_built_with_secrets = false;
    for (engine::GroupResult& group : result.groups) {
        was_built_with_secrets |= problem != nullptr && problem->is_lab && !group.group.hidden &&
                                  secrets.hides_group(group.group.name);
        group.group.hidden = secrets.hides_group(group.group.name);
    }
    if (audience == Audience::kStaff) {
        return whole;
    }
    for (explain::Suspect& suspect : whole.explanation.suspects) {
        suspect.edit.clear();
    }
    turn_down(whole.explanation,
              std::min(policy.feedback,
                       problem != nullptr ? problem->feedback : problem::Feedback::kLine),
              result.verdict);
    if (audience == Audience::kLocalStudent) {
        return whole;
    }
    withhold_tests(result, secrets);
    if (was_built_with_secrets) {
        result.diagnostics.clear();
    }
    const bool failed_in_secret =
        result.first_failure && result.tests.at(*result.first_failure).is_withheld;
    if (failed_in_secret || result.verdict == Verdict::kJE) {
        result.message = {};
        result.evidence.reset();
    } else if (result.evidence && result.evidence->is_dialogue) {
        result.evidence->answer = {};  // it is the interactor's
    }
    withhold_explanation(whole.explanation, failed_in_secret, secrets);
    if (policy.holds_hidden) {
        hold_back_hidden(whole);
    }
    return whole;
}

}  // namespace judge::term
