#include "engine/package_score.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace judge {
namespace {

Verdict verdict_of_parts(const Subtask& subtask, const std::vector<Verdict>& parts) {
    using enum Verdict;
    if (subtask.verdict_rule == Subtask::VerdictRule::kAlwaysAccept ||
        (subtask.accepts_if_any_accepted && std::ranges::count(parts, kAC) != 0)) {
        return kAC;
    }
    const auto rank = [&](Verdict verdict) {
        constexpr Verdict kWorstFirst[] = {kJE, kRE, kMLE, kTLE, kOLE, kWA, kSkip, kAC};
        return subtask.verdict_rule == Subtask::VerdictRule::kFirstError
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
    Scorer(const PackageRules& rules, const std::vector<TestResult>& tests)
        : rules_(rules), tests_(tests), results_(rules.subtasks.size()) {}

    std::vector<SubtaskResult> score_all() {
        score_subtask(0);
        return results_;
    }

private:
    SubtaskResult score_test(const Subtask& subtask, const TestResult& test) const {
        if (test.verdict != Verdict::kAC) {
            return {test.verdict, subtask.reject_score};
        }
        if (!test.score || !rules_.is_scoring || !rules_.uses_checker_score) {
            return {test.verdict, subtask.accept_score};
        }
        const double score =
            test.score->value * (test.score->is_multiplier ? subtask.accept_score : 1);
        if (!rules_.scores_like_legacy && subtask.name != kSampleGroup) {
            if (subtask.aggregation == Subtask::Aggregation::kPassFail) {
                throw JudgeError(say("package.score_unwanted", test.name));
            }
            require_at_most(score, subtask.accept_score, test.name);
        }
        return {test.verdict, score};
    }

    bool has_prerequisites(const Subtask& subtask) const {
        return std::ranges::none_of(subtask.require_pass, [&](const std::string& name) {
            const auto other = std::ranges::find(rules_.subtasks, name, &Subtask::name);
            return other != rules_.subtasks.end() &&
                   results_[static_cast<size_t>(other - rules_.subtasks.begin())].verdict !=
                       Verdict::kAC;
        });
    }

    SubtaskResult score_subtask(size_t index) {
        const Subtask& subtask = rules_.subtasks[index];
        if (!has_prerequisites(subtask)) {
            return {};
        }
        std::vector<Verdict> verdicts;
        std::vector<double> scores;
        for (const Subtask::Part& part : subtask.parts) {
            const SubtaskResult inner =
                part.is_test ? score_test(subtask, tests_[part.index]) : score_subtask(part.index);
            if (subtask.ignores_sample && rules_.subtasks[part.index].name == kSampleGroup) {
                continue;
            }
            verdicts.push_back(inner.verdict);
            scores.push_back(inner.score);
            if (inner.verdict != Verdict::kAC && subtask.stops_at_rejection) {
                break;
            }
        }
        SubtaskResult result{verdict_of_parts(subtask, verdicts),
                             aggregate(subtask.aggregation, scores)};
        if (subtask.aggregation == Subtask::Aggregation::kPassFail) {
            result.score = result.verdict == Verdict::kAC ? subtask.max_score : 0;
        }
        if (rules_.is_scoring && (result.verdict == Verdict::kAC || !rules_.scores_like_legacy)) {
            require_at_most(result.score, subtask.max_score, "data/" + subtask.name);
        }
        return results_[index] = result;
    }

    const PackageRules& rules_;
    const std::vector<TestResult>& tests_;
    std::vector<SubtaskResult> results_;
};

// With no test, the solution is accepted.
void blame(Result& result, std::optional<size_t> test) {
    if (test != result.first_failure) {
        result.first_failure = test;
        result.evidence.reset();
        result.verdict = test ? result.tests[*test].verdict : Verdict::kAC;
        result.message = test ? result.tests[*test].message : Text();
    }
}

}  // namespace

bool is_at_most(double score, double limit) {
    constexpr double kRounding = 1e-9;
    return score <= limit + kRounding * std::max(1.0, std::abs(limit));
}

std::vector<SubtaskResult> score_subtasks(const Problem& problem,
                                          const std::vector<TestResult>& tests) {
    return Scorer(*problem.package, tests).score_all();
}

void apply_package_rules(const Problem& problem, Result& result) {
    const PackageRules& rules = *problem.package;
    result.score = 0;
    if (result.verdict == Verdict::kJE) {
        return;
    }
    const std::vector<SubtaskResult> subtasks = score_subtasks(problem, result.tests);
    const SubtaskResult& whole = subtasks.front();
    const bool is_accepted = whole.verdict == Verdict::kAC;
    if (is_accepted || (rules.is_scoring && !rules.scores_like_legacy)) {
        result.score = rules.is_scoring ? whole.score : rules.max_score;
    }
    if (is_accepted && is_at_most(rules.max_score, result.score)) {
        result.score = rules.max_score;
        blame(result, std::nullopt);
    } else if (const auto worst =
                   std::ranges::find(result.tests, whole.verdict, &TestResult::verdict);
               !rules.is_scoring && worst != result.tests.end()) {
        blame(result, worst - result.tests.begin());
    }
    for (GroupResult& group : result.groups) {
        const auto subtask = std::ranges::find(rules.subtasks, group.group.name, &Subtask::name);
        const double own = subtasks[static_cast<size_t>(subtask - rules.subtasks.begin())].score;
        group.score = result.score == 0
                          ? 0
                          : std::min(rules.is_scoring ? own : result.score, group.group.points);
    }
}

}  // namespace judge
