#include "engine/package_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.hpp"
#include "engine/package_score.hpp"
#include "problem/tidy.hpp"

namespace judge {
namespace {

// The format has no MLE and no OLE. The first is a crash; the second is only "rejected".
bool counts_as(Verdict verdict, const std::set<Verdict>& declared) {
    return declared.contains(verdict) ||
           ((verdict == Verdict::kMLE || verdict == Verdict::kOLE) &&
            declared.contains(Verdict::kRE)) ||
           (verdict == Verdict::kOLE && declared.contains(Verdict::kWA));
}

std::string codes_of(const std::set<Verdict>& verdicts) {
    std::string codes;
    for (const Verdict verdict : verdicts) {
        codes.append(codes.empty() ? "" : "/").append(code_of(verdict));
    }
    return codes;
}

Text surprise_in_tests(const Expectation& expectation, const Result& result) {
    bool has_tests = false;
    bool has_required = expectation.required.empty();
    bool has_message = expectation.message.empty();
    for (const TestResult& test : result.tests) {
        if (!glob_covers(expectation.tests, test.name)) {
            continue;
        }
        if (test.verdict != Verdict::kSkip && !expectation.permitted.empty() &&
            !counts_as(test.verdict, expectation.permitted)) {
            return say("package.not_permitted", code_of(test.verdict), test.name,
                       codes_of(expectation.permitted)) +
                   (test.message.empty() ? Text() : " (" + test.message + ")");
        }
        has_tests = true;
        has_required |= counts_as(test.verdict, expectation.required);
        has_message |= contains(test.staff_message, expectation.message);
    }
    if (!has_tests) {
        return say("package.no_such_tests", expectation.tests);
    }
    if (!has_required) {
        return say("package.required", codes_of(expectation.required), "data/" + expectation.tests);
    }
    return has_message ? Text() : say("package.no_message", expectation.message);
}

Text surprise_in_score(const Problem& problem, const Expectation& expectation,
                       const Result& result) {
    if (expectation.is_partial && (result.score == 0 || result.score == result.max_score)) {
        return say("package.not_partial", fmt::to_string(result.max_score),
                   fmt::to_string(result.score));
    }
    if (!expectation.score) {
        return {};
    }
    const auto [least, most] = *expectation.score;
    const std::vector<SubtaskResult> subtasks = score_subtasks(problem, result.tests);
    for (size_t i = 0; i < subtasks.size(); ++i) {
        const fs::path name = problem.package->subtasks[i].name;
        const bool is_meant = glob_covers(expectation.tests, name) &&
                              (i == 0 || !glob_covers(expectation.tests, name.parent_path()));
        const double score = i == 0 ? result.score : subtasks[i].score;
        if (is_meant && !(is_at_most(least, score) && is_at_most(score, most))) {
            return say("package.other_score",
                       least == most ? fmt::to_string(least) : fmt::format("{}–{}", least, most),
                       "data/" + name.string(), fmt::to_string(score));
        }
    }
    return {};
}

// Legacy archives were checked by problemtools, which goes by the final verdict alone.
bool final_verdict_decides(const Problem& problem, const KnownSolution& solution) {
    return solution.expectations.empty() ||
           (problem.package->is_legacy && solution.expectations.size() == 1 &&
            !solution.expectations.front().is_partial);
}

Blob open_trial_file(const fs::path& file) {
    return with_plain_line_ends(open_file(file, kMaxTestFileSize), file.string());
}

void try_validators(Revision& revision, const ValidatorTrial& trial, ProblemCheck& check) {
    const Test& test = trial.test;
    InputValidators& validators = revision.tools().input_validators();
    if (trial.kind == ValidatorTrial::Kind::kInvalidInput) {
        // As it is: its line ends may be the very fault.
        const Blob input = open_file(test.input, kMaxTestFileSize);
        if (validators.complaint(input, hash_of(input), test.validator_args)) {
            return;
        }
        if (validators.left_out().empty() && revision.problem().package->skipped.empty()) {
            check.faults.push_back(say("package.input_passed", test.name));
        } else {
            check.skipped.push_back(say("package.trial_skipped", test.name));
        }
        return;
    }
    const Blob input = open_trial_file(test.input);
    if (const auto complaint = validators.complaint(input, hash_of(input), test.validator_args)) {
        check.faults.push_back(say("test.invalid", test.name, *complaint));
    }
    const Judgement judgement = revision.tools().check(
        {input, open_trial_file(fs::path(test.input).replace_extension(".ans")),
         open_file(trial.output, kMaxTestFileSize), test.checker_args});
    if (judgement.accepted != (trial.kind == ValidatorTrial::Kind::kValidOutput)) {
        check.faults.push_back(judgement.accepted
                                   ? say("package.output_passed", test.name)
                                   : say("package.output_refused", test.name, judgement.message));
    }
}

}  // namespace

Text surprise_in_package(const Problem& problem, const KnownSolution& solution,
                         const Result& result) {
    std::set<Verdict> declared(solution.also.begin(), solution.also.end());
    declared.insert(solution.expected);
    const bool is_declared = counts_as(result.verdict, declared);
    if (is_declared && (result.tests.empty() || final_verdict_decides(problem, solution))) {
        return {};
    }
    if (result.tests.empty() || solution.expectations.empty()) {
        return say("verify.other_verdict", codes_of(declared), code_of(result.verdict));
    }
    for (const Expectation& expectation : solution.expectations) {
        for (const Text& surprise : {surprise_in_tests(expectation, result),
                                     surprise_in_score(problem, expectation, result)}) {
            if (!surprise.empty()) {
                return surprise;
            }
        }
    }
    return {};
}

Result grade_package_solution(Revision& revision, const KnownSolution& solution, unsigned jobs) {
    const Problem& problem = revision.problem();
    const Source source = read_package_solution(revision.engine(), problem, solution);
    const bool is_quick = final_verdict_decides(problem, solution) || solution.is_model();
    Result result = judge_solution(revision, source, {.jobs = jobs, .every_test = !is_quick});
    if (result.verdict == Verdict::kCE && speaks_of_python2(result.diagnostics)) {
        throw UserError(say("package.python2"));
    }
    // The specification's rule may yet be met by the tests after the first failure.
    const bool may_be_met = is_quick && !solution.expectations.empty() && !solution.is_model() &&
                            result.first_failure && result.verdict != Verdict::kJE &&
                            !counts_as(result.verdict, solution.expectations.front().required);
    return may_be_met ? judge_solution(revision, source, {.jobs = jobs, .every_test = true})
                      : result;
}

void check_validators(Revision& revision, ProblemCheck& check) {
    for (const ValidatorTrial& trial : revision.problem().validator_trials) {
        try {
            try_validators(revision, trial, check);
        } catch (const std::exception& error) {
            check.faults.push_back(trial.test.name + ": " + text_of(error));
        }
    }
    std::ranges::copy(revision.problem().package->skipped, std::back_inserter(check.skipped));
    std::ranges::copy(revision.tools().input_validators().left_out(),
                      std::back_inserter(check.skipped));
}

}  // namespace judge
