#include "problem/course/group_scoring.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/full_points.hpp"

namespace judge::problem {
namespace {

// Each group after those that it requires, and otherwise in their own order.
std::vector<size_t> order_of_scoring(Problem& problem) {
    std::vector<Group>& groups = problem.groups;
    const std::map<std::string, size_t> places = places_of(groups);
    std::vector<std::vector<size_t>> dependants(groups.size());
    std::vector<size_t> awaited(groups.size());
    std::set<size_t> ready;
    for (size_t group = 0; group < groups.size(); ++group) {
        for (std::string& name : groups[group].required) {
            const auto other = places.find(to_lower(name));
            if (other == places.end()) {
                throw JudgeError(
                    say("group.requires_unknown", problem.id, groups[group].name, name));
            }
            // Its score would give away a hidden result that is held back.
            if (groups[other->second].hidden && !groups[group].hidden) {
                throw JudgeError(
                    say("group.requires_hidden", problem.id, groups[group].name, name));
            }
            name = groups[other->second].name;
            dependants[other->second].push_back(group);
        }
        if ((awaited[group] = groups[group].required.size()) == 0) {
            ready.insert(group);
        }
    }
    std::vector<size_t> order;
    while (!ready.empty()) {
        order.push_back(ready.extract(ready.begin()).value());
        for (const size_t next : dependants[order.back()]) {
            if (--awaited[next] == 0) {
                ready.insert(next);
            }
        }
    }
    if (const auto stuck = std::ranges::find_if(awaited, [](size_t count) { return count != 0; });
        stuck != awaited.end()) {
        throw JudgeError(say("group.requires_itself", problem.id,
                             groups[static_cast<size_t>(stuck - awaited.begin())].name));
    }
    return order;
}

// Its tests earn points by their weights: all that pass, or the best of them.
void share_points(const Problem& problem, const Group& group, Subtask& subtask) {
    double whole = 0;
    for (const Subtask::Part& part : subtask.parts) {
        whole = group.scores_best ? std::max(whole, part.weight) : whole + part.weight;
    }
    if (whole == 0 && group.points > 0) {
        throw JudgeError(say("group.no_weight", problem.id, group.name));
    }
    subtask.aggregation =
        group.scores_best ? Subtask::Aggregation::kMax : Subtask::Aggregation::kSum;
    subtask.stops_at_rejection = false;
    subtask.accept_score = whole == 0 ? 0 : group.points / whole;
}

}  // namespace

Scoring scoring_by_groups(Problem& problem) {
    using enum Subtask::VerdictRule;
    Scoring scoring{.subtasks = {{.verdict_rule = kFirstError, .stops_at_rejection = false}},
                    .uses_checker_score = has_partial_points(problem)};
    for (const size_t group : order_of_scoring(problem)) {
        scoring.subtasks.front().parts.push_back({.index = group + 1});
    }
    for (const Group& group : problem.groups) {
        scoring.subtasks.push_back({.name = group.name,
                                    .group = scoring.subtasks.size() - 1,
                                    .aggregation = Subtask::Aggregation::kPassFail,
                                    .verdict_rule = kFirstError,
                                    .max_score = group.points,
                                    .require_pass = group.required});
        scoring.max_score += group.points;
    }
    for (size_t index = 0; index < problem.tests.size(); ++index) {
        const Test& test = problem.tests[index];
        const Group& group = problem.groups[test.group];
        if (test.weight && !group.scores_each && !group.scores_best) {
            throw JudgeError(say("group.unused_weight", problem.id, test.name, group.name));
        }
        scoring.subtasks[test.group + 1].parts.push_back({true, index, test.weight.value_or(1)});
    }
    for (size_t index = 0; index < problem.groups.size(); ++index) {
        const Group& group = problem.groups[index];
        Subtask& subtask = scoring.subtasks[index + 1];
        if (group.deducts) {
            subtask.aggregation = Subtask::Aggregation::kDeduct;
            subtask.stops_at_rejection = false;
        } else if ((group.scores_each || group.scores_best) && !subtask.parts.empty()) {
            share_points(problem, group, subtask);
        } else if (scoring.uses_checker_score && !subtask.parts.empty()) {
            // Its worst test decides, and a partial result need not be the worst.
            subtask.aggregation = Subtask::Aggregation::kMin;
            subtask.stops_at_rejection = false;
            subtask.accept_score = group.points;
            problem.groups[index].runs_every_test = true;
        }
    }
    return scoring;
}

std::map<std::string, size_t> places_of(const std::vector<Group>& groups) {
    std::map<std::string, size_t> places;
    for (const Group& group : groups) {
        places.emplace(to_lower(group.name), places.size());
    }
    return places;
}

bool is_hidden_among(const std::vector<Group>& groups, const std::string& name) {
    return std::ranges::any_of(groups, [&](const Group& group) {
        return group.hidden && to_lower(group.name) == to_lower(name);
    });
}

}  // namespace judge::problem
