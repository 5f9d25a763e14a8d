// Hydro shares points out in common/subtask.ts, and adds them up in hydrojudge/src/flow.ts.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "exchange/import/exactness.hpp"
#include "exchange/import/hydro_data.hpp"
#include "intake/file_names.hpp"

namespace judge::exchange {
namespace {

constexpr HydroLimits kUsualHydroLimits{1000, 256};

// The order decides who gets an odd point. If only some have an id, Hydro's is defined only where
// there is nothing to sort.
template <typename Part>
void order_by_id(std::vector<Part>& parts) {
    if (std::ranges::all_of(parts, [](const Part& part) { return part.id.has_value(); })) {
        std::ranges::stable_sort(parts, {}, &Part::id);
    } else if (std::ranges::adjacent_find(parts, [](const Part& one, const Part& next) {
                   return next.id && one.id > next.id;
               }) != parts.end()) {
        throw UserError(say("import.some_ids"));
    }
}

// Those with no score share the rest in whole points, and the last get the odd ones.
template <typename Part>
void share_the_rest(double total, std::vector<Part>& parts) {
    double count = 0;
    double given = 0;
    for (const Part& part : parts) {
        given += part.score;
        count += part.score == 0 ? 1 : 0;
    }
    const double rest = std::max(total - given, 0.0);
    double place = 0;
    for (Part& part : parts) {
        if (part.score == 0) {
            part.score = std::floor(rest / count) + (place++ >= count - std::fmod(rest, count));
        }
    }
}

HydroLimits or_else(const HydroLimits& own, const HydroLimits& wider) {
    return {own.milliseconds != 0 ? own.milliseconds : wider.milliseconds,
            own.mebibytes != 0 ? own.mebibytes : wider.mebibytes};
}

// Hydro leaves a subtask once its score is settled, which this one's is from the start.
bool is_never_run(const HydroSubtask& subtask) {
    return subtask.type != HydroSubtask::Type::kSum && subtask.score == 0;
}

std::string subtask_name(const HydroSubtask& subtask) {
    return fmt::format("subtask{}", subtask.id.value_or(0));
}

// It also gives each case the points that it earns by passing.
double settle_points(HydroSubtask& subtask) {
    using enum HydroSubtask::Type;
    if (subtask.type == kSum) {
        share_the_rest(subtask.score, subtask.cases);
    }
    double points = subtask.type == kMin ? subtask.score : 0;
    bool may_end_early = false;
    for (HydroCase& test : subtask.cases) {
        test.score = test.score != 0 || subtask.type == kSum ? test.score : subtask.score;
        may_end_early |= test.score == subtask.score;
        points = subtask.type == kSum   ? points + test.score
                 : subtask.type == kMin ? std::min(points, test.score)
                                        : std::max(points, test.score);
    }
    if (subtask.type == kMax && may_end_early && points > subtask.score) {
        throw UserError(say("import.racing_max", subtask_name(subtask)));
    }
    return points;
}

using SubtasksById = std::map<std::optional<double>, const HydroSubtask*>;

// Hydro judges tests side by side, so in some cases the one that ends first decides.
std::vector<std::string> required_groups(const HydroSubtask& subtask, const SubtasksById& all) {
    std::vector<std::string> names;
    for (const double id : subtask.required) {
        const auto found = all.find(id);
        if (found == all.end() ||
            (is_never_run(*found->second) && found->second->required.empty())) {
            continue;  // it never fails
        }
        const HydroSubtask& other = *found->second;
        if (is_never_run(other) || (&other >= &subtask && !other.required.empty()) ||
            (other.type == HydroSubtask::Type::kMax && other.cases.size() > 1)) {
            throw UserError(say("import.unclear_if", subtask_name(subtask), fmt::to_string(id)));
        }
        names.push_back(subtask_name(other));
    }
    return names;
}

// The highest are the problem's.
void lift_limits(Problem& problem) {
    problem.limits.time = {};
    problem.limits.memory = 0;
    for (const problem::Test& test : problem.tests) {
        problem.limits.time = std::max(problem.limits.time, test.time_limit.value_or(Duration()));
        problem.limits.memory = std::max(problem.limits.memory, test.memory_limit.value_or(0));
    }
    for (problem::Test& test : problem.tests) {
        if (test.time_limit == problem.limits.time) {
            test.time_limit.reset();
        }
        if (test.memory_limit == problem.limits.memory) {
            test.memory_limit.reset();
        }
    }
}

}  // namespace

void add_hydro_subtasks(const ImportJob& job, const HydroFiles& files, HydroSubtasks subtasks,
                        const HydroLimits& limits, Problem& problem) {
    using enum HydroSubtask::Type;
    order_by_id(subtasks);
    share_the_rest(100, subtasks);
    SubtasksById by_id;
    for (HydroSubtask& subtask : subtasks) {
        subtask.id = subtask.id.value_or(static_cast<double>(by_id.size() + 1));
        if (!by_id.emplace(subtask.id, &subtask).second) {
            throw UserError(say("import.key_twice", fmt::format("id: {}", *subtask.id)));
        }
    }
    const fs::path empty = job.keep("empty", "");
    const auto file = [&](const std::string& name) {
        return name.empty() || name == "/dev/null" ? empty : files.find(name);
    };
    std::vector<std::string> never_run;
    for (HydroSubtask& subtask : subtasks) {
        if (is_never_run(subtask)) {
            never_run.push_back(subtask_name(subtask));
            continue;
        }
        order_by_id(subtask.cases);
        const problem::Group& group = problem.groups.emplace_back(
            problem::Group{.name = subtasks.size() == 1 ? "main" : subtask_name(subtask),
                           .points = settle_points(subtask),
                           .hidden = true,
                           .scores_each = subtask.type == kSum,
                           .scores_best = subtask.type == kMax,
                           .required = required_groups(subtask, by_id)});
        const bool has_weights =
            subtask.type != kMin &&
            std::ranges::adjacent_find(subtask.cases, std::not_equal_to(), &HydroCase::score) !=
                subtask.cases.end();
        size_t number = 0;
        for (const HydroCase& test : subtask.cases) {
            const HydroLimits own =
                or_else(or_else(test.limits, subtask.limits), or_else(limits, kUsualHydroLimits));
            problem.tests.push_back(
                {.name = fmt::format("{}/{}", group.name, ++number),
                 .group = problem.groups.size() - 1,
                 .input = file(test.input),
                 .answer = file(test.output),
                 .weight = has_weights ? std::optional(test.score) : std::nullopt,
                 .time_limit = exact_time_limit(own.milliseconds),
                 .memory_limit = exact_memory_limit(own.mebibytes)});
        }
    }
    lift_limits(problem);
    if (!never_run.empty()) {
        problem.skipped.push_back(
            say("import.left_out", intake::list_of_names(never_run), say("import.never_run")));
    }
}

}  // namespace judge::exchange
