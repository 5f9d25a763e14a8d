#include "problem/full_points.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "problem/yaml.hpp"

namespace judge::problem {

Args full_points_args(double points) {
    return {kFullPoints, fmt::to_string(points)};
}

std::optional<double> full_points_in(const Args& args) {
    const auto flag = std::ranges::find(args, kFullPoints);
    return args.end() - flag < 2 ? std::nullopt : parse_decimal(flag[1]);
}

bool has_partial_points(const Problem& problem) {
    return full_points_in(problem.checker_args) ||
           std::ranges::any_of(problem.tests, [](const Test& test) {
               return test.checker_args && full_points_in(*test.checker_args);
           });
}

void require_sound_full_points(const Problem& problem) {
    if (!has_partial_points(problem)) {
        return;
    }
    if (!problem.checker || problem.checker->convention != Convention::kTestlib) {
        throw JudgeError(say("full_points.no_checker", problem.id));
    }
    for (const Test& test : problem.tests) {
        if (test.expected_files.size() > (test.judges_output ? 0 : 1) ||
            test.status.value_or(0) != 0) {
            throw JudgeError(say("full_points.expects_more", problem.id, test.name));
        }
    }
}

}  // namespace judge::problem
