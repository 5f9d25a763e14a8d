// The five problems, each with its visualizer and a right solution.
#pragma once

#include "brute_force.hpp"
#include "problems/common/diagnose_distance.hpp"
#include "problems/common/diagnose_paths.hpp"

namespace maze {

struct Exercise {
    InputRules rules;
    Diagnose diagnose;
    std::string (*solve)(const Task& task);

    Diagnosis diagnosis(const Task& task, std::string_view output) const {
        return diagnose(task, solve(task), output);
    }
};

inline std::string path_or_none(const Path& path) {
    return path.empty() ? "-1\n" : printed(path);
}

inline std::string paths_or_none(const Paths& paths) {
    std::string text;
    for (const Path& path : paths) {
        text += printed(path) + "---\n";
    }
    return paths.empty() ? "-1\n" : text;
}

inline int steps_of(const Path& path) {
    return static_cast<int>(path.size()) - 1;
}

inline constexpr Exercise kBfs{kBfsPathInput, diagnose<Goal::kShortest>,
                               [](const Task& task) { return path_or_none(shortest_path(task)); }};
inline constexpr Exercise kDfs{kDfsPathInput, diagnose<Goal::kDepthFirst>, [](const Task& task) {
                                   return path_or_none(depth_first_path(task));
                               }};
inline constexpr Exercise kAll{kAllPathsInput, diagnose<Goal::kEveryPath>,
                               [](const Task& task) { return paths_or_none(every_path(task)); }};
inline constexpr Exercise kSteps{kMinStepsInput, diagnose_min_steps, [](const Task& task) {
                                     return std::to_string(steps_of(shortest_path(task)));
                                 }};
inline constexpr Exercise kYesNo{kSolvabilityInput, diagnose_solvability, [](const Task& task) {
                                     return std::string(is_solvable(task) ? "YES" : "NO");
                                 }};

inline constexpr Exercise kExercises[] = {kBfs, kDfs, kAll, kSteps, kYesNo};

}  // namespace maze
