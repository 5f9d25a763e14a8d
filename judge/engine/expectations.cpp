#include "engine/expectations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <fmt/ranges.h>
#include "base/strings.hpp"
#include "engine/judge.hpp"
#include "engine/score.hpp"
#include "engine/sources.hpp"

namespace judge::engine {
namespace {

std::string codes_of(const std::set<Verdict>& verdicts) {
    std::string codes;
    for (const Verdict verdict : verdicts) {
        codes.append(codes.empty() ? "" : "/").append(problem::code_of(verdict));
    }
    return codes;
}

Text surprise_in_tests(const problem::Expectation& expected, const problem::TestRule& rule,
                       const Result& result) {
    bool has_tests = false;
    bool has_required = rule.required.empty();
    bool has_message = rule.message.empty();
    for (const TestResult& test : result.tests) {
        if (!problem::glob_covers(rule.tests, test.name)) {
            continue;
        }
        if (test.verdict != Verdict::kSkip && !rule.permitted.empty() &&
            !expected.counts_as(test.verdict, rule.permitted)) {
            return say("package.not_permitted", problem::code_of(test.verdict), test.name,
                       codes_of(rule.permitted)) +
                   (test.message.empty() ? Text() : " (" + test.message + ")");
        }
        has_tests = true;
        has_required |= expected.counts_as(test.verdict, rule.required);
        has_message |= contains(test.staff_message, rule.message);
    }
    if (!has_tests) {
        return say("package.no_such_tests", rule.tests);
    }
    if (!has_required) {
        return say("package.required", codes_of(rule.required), "data/" + rule.tests);
    }
    return has_message ? Text() : say("package.no_message", rule.message);
}

Text surprise_in_score(const Problem& problem, const problem::TestRule& rule,
                       const Result& result) {
    if (rule.is_partial && (result.score == 0 || result.score == result.max_score)) {
        return say("package.not_partial", fmt::to_string(result.max_score),
                   fmt::to_string(result.score));
    }
    if (!rule.score) {
        return {};
    }
    const auto [least, most] = *rule.score;
    const std::vector<SubtaskResult> subtasks = score_subtasks(problem, result.tests);
    for (size_t i = 0; i < subtasks.size(); ++i) {
        const fs::path name = problem.scoring.subtasks[i].name;
        const bool is_meant = problem::glob_covers(rule.tests, name) &&
                              (i == 0 || !problem::glob_covers(rule.tests, name.parent_path()));
        const double score = i == 0 ? result.score : subtasks[i].score;
        if (is_meant && !(is_at_most(least, score) && is_at_most(score, most))) {
            return say("package.other_score",
                       least == most ? fmt::to_string(least) : fmt::format("{}–{}", least, most),
                       "data/" + name.string(), fmt::to_string(score));
        }
    }
    return {};
}

Text surprise_in_groups(const std::vector<std::string>& passes, const Result& result) {
    const std::set<std::string> declared(passes.begin(), passes.end());
    std::set<std::string> passed;
    for (const GroupResult& group : result.groups) {
        if (group.passed) {
            passed.insert(group.group.name);
        }
    }
    return passed == declared
               ? Text()
               : say("verify.other_groups", fmt::to_string(fmt::join(declared, ", ")),
                     fmt::to_string(fmt::join(passed, ", ")));
}

Text first_failure_in(const Result& result) {
    if (!result.first_failure) {
        return result.message.empty() ? Text() : " (" + result.message + ")";
    }
    return " (" + result.tests.at(*result.first_failure).name + ": " + result.message + ")";
}

}  // namespace

Text surprise_in(const Problem& problem, const problem::Expectation& expected,
                 const Result& result) {
    if (expected.allows(result.verdict) && (result.tests.empty() || expected.verdict_suffices)) {
        return expected.passes ? surprise_in_groups(*expected.passes, result) : Text();
    }
    if (result.tests.empty() || expected.rules.empty()) {
        return say("verify.other_verdict", expected.codes(), problem::code_of(result.verdict)) +
               first_failure_in(result);
    }
    for (const problem::TestRule& rule : expected.rules) {
        for (const Text& surprise : {surprise_in_tests(expected, rule, result),
                                     surprise_in_score(problem, rule, result)}) {
            if (!surprise.empty()) {
                return surprise;
            }
        }
    }
    return {};
}

Result judge_known_solution(Revision& revision, const problem::KnownSolution& solution,
                            unsigned jobs) {
    const problem::Expectation& expected = solution.expected;
    const Source source = read_solution(revision.problem(), solution, revision.engine().languages);
    const bool is_quick = expected.verdict_suffices || solution.is_reference;
    Result result = judge_solution(revision, source, {.jobs = jobs, .every_test = !is_quick});
    if (result.verdict == Verdict::kCE && solution.is_optional) {
        refuse_python2(source, result.diagnostics);
    }
    // A rule may yet be met by the tests after the first failure.
    const bool may_be_met = is_quick && !expected.rules.empty() && !solution.is_reference &&
                            result.first_failure && result.verdict != Verdict::kJE &&
                            !expected.counts_as(result.verdict, expected.rules.front().required);
    return may_be_met ? judge_solution(revision, source, {.jobs = jobs, .every_test = true})
                      : result;
}

}  // namespace judge::engine
