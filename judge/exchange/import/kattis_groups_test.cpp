#include "exchange/import/kattis_groups.hpp"

#include <gtest/gtest.h>

#include <random>

#include "base/error.hpp"
#include "engine/score.hpp"
#include "problem/course/group_scoring.hpp"
#include "problem/kattis/parts.hpp"

namespace judge::exchange {
namespace {

// The scoring of a package, in either version, with up to eight tests.
class RandomPackage {
public:
    explicit RandomPackage(unsigned seed) : random_(seed) {
        problem_.scoring = {.is_all_or_nothing = one_in(8), .needs_acceptance = !one_in(4)};
        add_folder("", 0);
        problem::settle_package_scores(problem_);
    }

    const Problem& problem() const { return problem_; }

private:
    using Folder = problem::Subtask;

    bool one_in(unsigned count) { return random_() % count == 0; }

    Folder legacy_folder(const std::string& name) {
        return {.name = name,
                .aggregation = static_cast<Folder::Aggregation>(random_() % (one_in(3) ? 4 : 2)),
                .verdict_rule = one_in(4) ? Folder::VerdictRule::kAlwaysAccept
                                          : Folder::VerdictRule::kWorstError,
                .stops_at_rejection = one_in(3),
                .accepts_if_any_accepted = one_in(3),
                .ignores_sample = name.empty() && one_in(2),
                .accept_score = name == "sample" && !one_in(3) ? 0.0 : 1.0 + double(random_() % 9),
                .reject_score = name.starts_with("secret") && one_in(20) ? 0.5 : 0};
    }

    Folder modern_folder(const std::string& name) {
        using enum Folder::Aggregation;
        if (problem_.scoring.is_all_or_nothing) {
            return {.name = name};
        }
        const Folder::Aggregation how = name.empty()       ? kSum
                                        : name == "sample" ? kPassFail
                                        : one_in(2)        ? kSum
                                        : one_in(2)        ? kMin
                                                           : kPassFail;
        Folder folder{.name = name,
                      .aggregation = how,
                      .stops_at_rejection = how == kPassFail,
                      .ignores_sample = name.empty(),
                      .max_score = name.empty()       ? problem::kUnbounded
                                   : name == "sample" ? 0
                                   : name == "secret" ? 100
                                                      : 50};
        if (name.starts_with("secret") && one_in(2)) {
            folder.require_pass = {name == "secret/b" ? "secret/a" : "sample"};
        }
        return folder;
    }

    size_t add_folder(const std::string& name, size_t depth) {
        std::vector<Folder>& folders = problem_.scoring.subtasks;
        const size_t index = folders.size();
        const bool is_legacy = problem_.scoring.needs_acceptance;
        folders.push_back(is_legacy ? legacy_folder(name) : modern_folder(name));
        const bool has_folders =
            name == "secret" ? !one_in(4) : is_legacy && name == "secret/a" && one_in(3);
        for (const char* inner : {"a", "b"}) {
            const std::string path = name + "/" + inner;
            Folder::Part part{true, problem_.tests.size()};
            if (depth == 0) {
                part = {false, add_folder(*inner == 'a' ? "sample" : "secret", 1)};
            } else if (has_folders) {
                part = {false, add_folder(path, depth + 1)};
            } else {
                problem_.tests.push_back({.name = path});
            }
            folders[index].parts.push_back(part);
        }
        return index;
    }

    std::mt19937 random_;
    Problem problem_;
};

// A group that ends at its first failure skips the rest.
double score_with_failures(const Problem& problem, unsigned failures) {
    Result result;
    for (const problem::Group& group : problem.groups) {
        result.groups.push_back({group});
    }
    std::set<size_t> ended;
    for (size_t i = 0; i < problem.tests.size(); ++i) {
        const size_t group = problem.tests[i].group;
        const bool fails = (failures >> i & 1U) != 0;
        result.tests.push_back({.group = group,
                                .verdict = ended.contains(group) ? Verdict::kSkip
                                           : fails               ? Verdict::kWA
                                                                 : Verdict::kAC});
        const problem::Group& own = problem.groups[group];
        if (fails && !own.runs_every_test && !own.scores_each && !own.scores_best) {
            ended.insert(group);
        }
    }
    engine::add_up(problem, result);
    return result.score;
}

TEST(KattisGroups, EarnWhatThePackageDoesWhicheverTestsFail) {
    size_t carried = 0;
    for (unsigned seed = 0; seed < 1000; ++seed) {
        const Problem package = RandomPackage(seed).problem();
        Problem course = package;
        try {
            regroup_package(course);
        } catch (const UserError&) {
            continue;
        }
        ++carried;
        course.scoring = problem::scoring_by_groups(course);
        ASSERT_NEAR(course.max_score(), package.max_score(), 1e-9) << seed;
        for (unsigned failures = 0; failures < 1U << package.tests.size(); ++failures) {
            ASSERT_NEAR(score_with_failures(course, failures),
                        score_with_failures(package, failures), 1e-9)
                << "seed " << seed << ", failures " << failures;
        }
    }
    EXPECT_GT(carried, 300U);
}

}  // namespace
}  // namespace judge::exchange
