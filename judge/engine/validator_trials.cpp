#include "engine/validator_trials.hpp"

#include "problem/tidy.hpp"

namespace judge::engine {
namespace {

Blob open_trial_file(const fs::path& file) {
    return problem::with_plain_line_ends(open_file(file, problem::kMaxTestFileSize), file.string());
}

void try_validators(Revision& revision, const problem::ValidatorTrial& trial, ProblemCheck& check) {
    const problem::Test& test = trial.test;
    Validators& validators = revision.tools().validators();
    if (trial.kind == problem::ValidatorTrial::Kind::kInvalidInput) {
        // As it is: its line ends may be the very fault.
        const Blob input = open_file(test.input, problem::kMaxTestFileSize);
        if (validators.complaint(input, hash_of(input), test.validator_args)) {
            return;
        }
        if (validators.left_out().empty() && !revision.problem().lacks_a_validator) {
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
    const check::Judgement judgement = revision.tools().check(
        {input, open_trial_file(fs::path(test.input).replace_extension(".ans")),
         open_file(trial.output, problem::kMaxTestFileSize), test.checker_args});
    if (judgement.accepted != (trial.kind == problem::ValidatorTrial::Kind::kValidOutput)) {
        check.faults.push_back(judgement.accepted
                                   ? say("package.output_passed", test.name)
                                   : say("package.output_refused", test.name, judgement.message));
    }
}

}  // namespace

void check_validators(Revision& revision, ProblemCheck& check) {
    for (const problem::ValidatorTrial& trial : revision.problem().validator_trials) {
        try {
            try_validators(revision, trial, check);
        } catch (const std::exception& error) {
            check.faults.push_back(trial.test.name + ": " + text_of(error));
        }
    }
    std::ranges::copy(revision.problem().skipped, std::back_inserter(check.skipped));
    std::ranges::copy(revision.tools().validators().left_out(), std::back_inserter(check.skipped));
}

}  // namespace judge::engine
