#include "engine/score.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.hpp"
#include "intake/named_files.hpp"
#include "problem/driven.hpp"

namespace judge::engine {
namespace {

Verdict verdict_of_parts(const problem::Subtask& subtask, const std::vector<Verdict>& parts) {
    using enum Verdict;
    if (subtask.verdict_rule == problem::Subtask::VerdictRule::kAlwaysAccept ||
        (subtask.accepts_if_any_accepted && std::ranges::count(parts, kAC) != 0)) {
        return kAC;
    }
    const auto rank = [&](Verdict verdict) {
        constexpr Verdict kWorstFirst[] = {kJE, kRE, kMLE, kTLE, kOLE, kWA, kSkip, kAC};
        return subtask.verdict_rule == problem::Subtask::VerdictRule::kFirstError
                   ? std::ptrdiff_t{verdict == kAC}
                   : std::ranges::find(kWorstFirst, verdict) - std::begin(kWorstFirst);
    };
    return parts.empty() ? kAC : *std::ranges::min_element(parts, {}, rank);
}

void require_at_most(double score, double limit, const std::string& name) {
    if (!is_at_most(score, limit)) {
        throw JudgeError(
            say("package.score_too_high", name, fmt::to_string(score), fmt::to_string(limit)));
    }
}

class Scorer {
public:
    Scorer(const problem::Scoring& scoring, const std::vector<TestResult>& tests)
        : scoring_(scoring), tests_(tests), results_(scoring.subtasks.size()) {}

    std::vector<SubtaskResult> score_all() {
        score_subtask(0);
        return results_;
    }

private:
    SubtaskResult score_test(const problem::Subtask& subtask, const TestResult& test) const {
        if (test.verdict != Verdict::kAC) {
            return {test.verdict,
                    test.verdict == Verdict::kWA && test.score && scoring_.uses_checker_score
                        ? test.score->value * subtask.accept_score
                        : subtask.reject_score};
        }
        if (!test.score || scoring_.is_all_or_nothing || !scoring_.uses_checker_score) {
            return {test.verdict, subtask.accept_score};
        }
        const double score =
            test.score->value * (test.score->is_multiplier ? subtask.accept_score : 1);
        if (!scoring_.needs_acceptance && subtask.name != problem::kSampleGroup) {
            if (subtask.aggregation == problem::Subtask::Aggregation::kPassFail) {
                throw JudgeError(say("package.score_unwanted", test.name));
            }
            require_at_most(score, subtask.accept_score, test.name);
        }
        return {test.verdict, score};
    }

    // Its parts are tests. One that has not run might have cost all.
    double after_deductions(const problem::Subtask& subtask) const {
        double lost = 0;
        for (const problem::Subtask::Part& part : subtask.parts) {
            const SubtaskResult test = score_test(subtask, tests_[part.index]);
            lost +=
                test.verdict == Verdict::kSkip ? subtask.max_score : (1 - test.score) * part.weight;
        }
        return is_at_most(subtask.max_score, lost) ? 0 : subtask.max_score - lost;
    }

    bool has_prerequisites(const problem::Subtask& subtask) const {
        return std::ranges::none_of(subtask.require_pass, [&](const std::string& name) {
            const auto other = std::ranges::find(scoring_.subtasks, name, &problem::Subtask::name);
            return other != scoring_.subtasks.end() &&
                   results_[static_cast<size_t>(other - scoring_.subtasks.begin())].verdict !=
                       Verdict::kAC;
        });
    }

    SubtaskResult score_subtask(size_t index) {
        const problem::Subtask& subtask = scoring_.subtasks[index];
        if (!has_prerequisites(subtask)) {
            return {};
        }
        std::vector<Verdict> verdicts;
        std::vector<double> scores;
        for (const problem::Subtask::Part& part : subtask.parts) {
            const SubtaskResult inner =
                part.is_test ? score_test(subtask, tests_[part.index]) : score_subtask(part.index);
            if (subtask.ignores_sample &&
                scoring_.subtasks[part.index].name == problem::kSampleGroup) {
                continue;
            }
            verdicts.push_back(inner.verdict);
            scores.push_back(inner.score * part.weight);
            if (inner.verdict != Verdict::kAC && subtask.stops_at_rejection) {
                break;
            }
        }
        SubtaskResult result{verdict_of_parts(subtask, verdicts),
                             problem::aggregate(subtask.aggregation, scores)};
        if (subtask.aggregation == problem::Subtask::Aggregation::kPassFail) {
            result.score = result.verdict == Verdict::kAC ? subtask.max_score : 0;
        } else if (subtask.aggregation == problem::Subtask::Aggregation::kDeduct) {
            result.score = after_deductions(subtask);
        }
        if (!scoring_.is_all_or_nothing &&
            (result.verdict == Verdict::kAC || !scoring_.needs_acceptance)) {
            require_at_most(result.score, subtask.max_score, "data/" + subtask.name);
        }
        return results_[index] = result;
    }

    const problem::Scoring& scoring_;
    const std::vector<TestResult>& tests_;
    std::vector<SubtaskResult> results_;
};

// With no test, the solution is accepted.
void take_verdict_of(std::optional<size_t> test, Result& result) {
    if (test != result.first_failure) {
        result.first_failure = test;
        result.evidence.reset();
    }
    result.verdict = test ? result.tests[*test].verdict : Verdict::kAC;
    result.message = test ? result.tests[*test].message : Text();
}

void name_blockers(const Problem& problem, const std::vector<SubtaskResult>& subtasks,
                   Result& result) {
    std::set<std::string_view> failed;
    for (size_t i = 0; i < subtasks.size(); ++i) {
        if (subtasks[i].verdict != Verdict::kAC) {
            failed.insert(problem.scoring.subtasks[i].name);
        }
    }
    const auto blocker_of = [&](const std::string& name) -> std::string {
        const auto group = std::ranges::find(problem.groups, name, &problem::Group::name);
        if (group == problem.groups.end()) {
            return "";
        }
        const auto blocker = std::ranges::find_if(
            group->required, [&](const std::string& other) { return failed.contains(other); });
        return blocker == group->required.end() ? "" : *blocker;
    };
    for (GroupResult& group : result.groups) {
        if (group.group.required.empty() || group.group.points == 0) {
            continue;
        }
        // The one to mend is the first in the chain.
        for (std::string next = blocker_of(group.group.name); !next.empty();
             next = blocker_of(next)) {
            group.blocked_by = next;
        }
    }
}

}  // namespace

bool is_at_most(double score, double limit) {
    constexpr double kRounding = 1e-9;
    return score <= limit + kRounding * std::max(1.0, std::abs(limit));
}

std::vector<SubtaskResult> score_subtasks(const Problem& problem,
                                          const std::vector<TestResult>& tests) {
    return Scorer(problem.scoring, tests).score_all();
}

bool takes_language(const Problem& problem, const Language& language, const Languages& languages) {
    if (!problem.submit.empty() &&
        intake::wanted_in(language, languages, problem::intake_options(problem)).empty()) {
        return false;
    }
    return problem.languages.empty() ||
           std::ranges::any_of(problem.languages, [&](const std::string& code) {
               return languages.named(code) == &language;
           });
}

void add_up(const Problem& problem, Result& result) {
    const problem::Scoring& scoring = problem.scoring;
    for (GroupResult& group : result.groups) {
        group.passed = true;
    }
    for (const TestResult& test : result.tests) {
        result.groups[test.group].passed &= test.verdict == Verdict::kAC;
    }
    take_verdict_of(result.first_failure, result);
    if (result.verdict == Verdict::kJE) {
        return;
    }
    const std::vector<SubtaskResult> subtasks = score_subtasks(problem, result.tests);
    const SubtaskResult& whole = subtasks.front();
    const bool is_accepted = whole.verdict == Verdict::kAC;
    if (is_accepted || (!scoring.is_all_or_nothing && !scoring.needs_acceptance)) {
        result.score = scoring.is_all_or_nothing ? scoring.max_score : whole.score;
    }
    if (is_accepted && is_at_most(scoring.max_score, result.score)) {
        result.score = scoring.max_score;
        take_verdict_of(std::nullopt, result);
    } else if (const auto worst =
                   std::ranges::find(result.tests, whole.verdict, &TestResult::verdict);
               scoring.is_all_or_nothing && worst != result.tests.end()) {
        take_verdict_of(worst - result.tests.begin(), result);
    }
    name_blockers(problem, subtasks, result);
    for (size_t i = 0; i < subtasks.size() && result.score != 0; ++i) {
        if (const std::optional<size_t> index = scoring.subtasks[i].group) {
            GroupResult& group = result.groups[*index];
            group.score = std::min(scoring.is_all_or_nothing ? result.score : subtasks[i].score,
                                   group.group.points);
        }
    }
}

}  // namespace judge::engine
