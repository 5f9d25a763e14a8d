#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "problem/kattis/parts.hpp"

namespace judge::problem {
namespace {

constexpr double kPassFailPoints = 100;

// The most that it can earn. In 2025-09 this also shares its points among its tests.
double settle_max_score(Scoring& scoring, Subtask& subtask) {
    if (!scoring.needs_acceptance) {
        const bool is_shared = subtask.aggregation == Subtask::Aggregation::kSum;
        subtask.accept_score =
            subtask.max_score / static_cast<double>(is_shared ? subtask.parts.size() : 1);
    }
    const bool is_open = scoring.needs_acceptance && scoring.uses_checker_score;
    std::vector<double> scores;
    for (const Subtask::Part& part : subtask.parts) {
        Subtask* inner = part.is_test ? nullptr : &scoring.subtasks[part.index];
        const double most = inner != nullptr ? settle_max_score(scoring, *inner)
                            : is_open        ? kUnbounded
                                             : subtask.accept_score;
        if (!subtask.ignores_sample || inner == nullptr || inner->name != kSampleGroup) {
            scores.push_back(most);
        }
    }
    const double reachable = aggregate(subtask.aggregation, scores);
    if (!scoring.needs_acceptance && std::isinf(reachable) &&
        subtask.aggregation != Subtask::Aggregation::kPassFail) {
        return subtask.max_score = kUnbounded;
    }
    if (scoring.needs_acceptance || subtask.name.empty()) {
        subtask.max_score = std::min(subtask.max_score, reachable);
    }
    return subtask.max_score;
}

// Lays the tests out in groups: sample, and secret or each of its subtasks.
class Grouping {
public:
    explicit Grouping(Problem& problem) : problem_(problem), scoring_(problem.scoring) {}

    void lay_out() {
        for (const Subtask::Part& part : scoring_.subtasks.front().parts) {
            Subtask& top = scoring_.subtasks[part.index];
            if (top.name == kSampleGroup || scoring_.is_all_or_nothing ||
                std::ranges::any_of(top.parts, &Subtask::Part::is_test)) {
                add_group(top);
                continue;
            }
            for (const Subtask::Part& inner : top.parts) {
                add_group(scoring_.subtasks[inner.index]);
            }
        }
    }

private:
    void add_group(Subtask& subtask) {
        const bool is_sample = subtask.name == kSampleGroup;
        const bool counts = !is_sample || (!scoring_.is_all_or_nothing &&
                                           !scoring_.subtasks.front().ignores_sample);
        const double points = scoring_.is_all_or_nothing
                                  ? scoring_.max_score
                                  : std::min(subtask.max_score, scoring_.max_score);
        subtask.group = problem_.groups.size();
        problem_.groups.push_back({.name = subtask.name,
                                   .points = counts ? points : 0,
                                   .hidden = !is_sample,
                                   .runs_every_test = is_sample});
        take_tests(subtask);
    }

    void take_tests(const Subtask& subtask) {
        problem_.groups.back().runs_every_test |=
            !subtask.stops_at_rejection || subtask.is_lenient();
        for (const Subtask::Part& part : subtask.parts) {
            if (part.is_test) {
                problem_.tests[part.index].group = problem_.groups.size() - 1;
            } else {
                take_tests(scoring_.subtasks[part.index]);
            }
        }
    }

    Problem& problem_;
    Scoring& scoring_;
};

void check_prerequisites(const std::vector<Subtask>& subtasks) {
    for (auto subtask = subtasks.begin(); subtask != subtasks.end(); ++subtask) {
        for (const std::string& name : subtask->require_pass) {
            const bool is_earlier =
                std::ranges::find(subtasks.begin(), subtask, name, &Subtask::name) != subtask;
            if (name != kSampleGroup && (!is_earlier || name == "secret")) {
                throw UserError(say("package.bad_prerequisite", subtask->name, name));
            }
        }
    }
}

}  // namespace

void settle_package_scores(Problem& problem) {
    Scoring& scoring = problem.scoring;
    check_prerequisites(scoring.subtasks);
    scoring.max_score = scoring.is_all_or_nothing
                            ? kPassFailPoints
                            : settle_max_score(scoring, scoring.subtasks.front());
    if (!std::isfinite(scoring.max_score)) {
        problem.unsupported.push_back(say("package.unbounded"));
        scoring.max_score = 0;
    }
    Grouping(problem).lay_out();
}

}  // namespace judge::problem
