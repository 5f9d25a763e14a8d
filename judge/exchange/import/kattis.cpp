// A Kattis package, cut down to what a course's own problem can say.

#include "base/strings.hpp"
#include "engine/revision.hpp"
#include "exchange/import/readers.hpp"
#include "problem/course/test_pairs.hpp"
#include "problem/kattis/package.hpp"

namespace judge::exchange {

Problems read_kattis(const ImportJob& job) {
    // It measures the time limit, if the package states none.
    Revision revision(job.engine, problem::load_package(job.path));
    const Problem& package = revision.problem();
    Problem problem = package;
    problem.id.clear();
    problem.groups.clear();
    problem.tests.clear();
    problem.time_rule.reset();
    for (const problem::Test& test : package.tests) {
        problem::Group group = package.groups[test.group];
        const bool is_sample = group.name == problem::kSampleGroup;
        group.name = problem::plain_test_name(group.name);
        if (package.scoring.is_all_or_nothing && !is_sample) {
            group = {.name = "secret", .points = package.max_score()};
        }
        group.scores_each =
            !package.scoring.is_all_or_nothing && !is_sample &&
            std::ranges::any_of(package.scoring.subtasks, [&](const problem::Subtask& subtask) {
                return subtask.group == test.group &&
                       subtask.aggregation == problem::Subtask::Aggregation::kSum;
            });
        add_imported_test(problem, group,
                          problem::plain_test_name(test.name.substr(test.name.find('/') + 1)),
                          test.input, test.answer);
        if (test.checker_args.value_or(problem.checker_args) != problem.checker_args) {
            problem.checker_args = *test.checker_args;
            if (&test != &package.tests.front()) {
                problem.unsupported.push_back(say("import.needs", "output_validator_args"));
            }
        }
    }
    if (!package.drivers.empty() || (package.scoring.uses_checker_score &&
                                     !package.scoring.is_all_or_nothing && package.checker)) {
        problem.unsupported.push_back(
            say("import.needs", package.drivers.empty() ? "score.txt" : "include/"));
    }
    // One that wants arguments would refuse the tests without them.
    const auto has_args = [](const problem::Test& test) {
        return !std::ranges::all_of(test.validator_args, &problem::Args::empty);
    };
    const size_t kept =
        problem.validators.empty() || std::ranges::any_of(package.tests, has_args) ? 0 : 1;
    for (const problem::Validator& validator : std::span(package.validators).subspan(kept)) {
        problem.skipped.push_back(say("import.left_out", validator.name, say("import.not_plain")));
    }
    problem.validators.resize(kept);
    problem.skipped.push_back(
        say(package.scoring.is_all_or_nothing ? "import.factors" : "import.kattis_scores"));
    return {problem};
}

}  // namespace judge::exchange
