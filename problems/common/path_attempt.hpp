// A student's paths beside the right ones, for the problems whose output is paths.
#pragma once

#include "loose_reader.hpp"
#include "scene.hpp"

namespace maze {

enum class Goal { kShortest, kDepthFirst, kEveryPath };

struct PathAttempt {
    Goal goal;
    const Task& task;
    std::string_view output;
    Paths right;    // none stands for -1
    Paths printed;  // likewise; an output without cells is one empty path
};

inline Paths read_loosely(Goal goal, std::string_view text) {
    return trim(text) == "-1" ? Paths() : cells_on_lines(text, goal == Goal::kEveryPath);
}

// Where a path with cells breaks the rules, if it does.
inline std::optional<Mark> first_fault(const Task& task, const Path& path) {
    if (path.front() != task.start) {
        return Mark{0, kBadStartKey};
    }
    Grid unvisited = task.grid;
    for (std::size_t at = 1; at < path.size(); ++at) {
        unvisited.set_wall(path[at - 1]);
        if (path[at - 1] == task.target ||
            step_fault(task.grid, unvisited, path[at - 1], path[at])) {
            return Mark{at, kBadStepKey};
        }
    }
    return path.back() == task.target ? std::nullopt
                                      : std::optional(Mark{path.size() - 1, kStopsKey});
}

inline bool are_valid(const Task& task, const Paths& paths) {
    for (const Path& path : paths) {
        if (path.empty() || first_fault(task, path)) {
            return false;
        }
    }
    return true;
}

inline std::size_t shared_cells(const Path& one, const Path& other) {
    std::size_t count = 0;
    while (count < one.size() && count < other.size() && one[count] == other[count]) {
        ++count;
    }
    return count;
}

// The number of paths if it is not among them.
inline std::size_t place_of(const Paths& paths, const Path& path) {
    std::size_t place = 0;
    while (place < paths.size() && paths[place] != path) {
        ++place;
    }
    return place;
}

// The place of the first path that came before; the number of paths if none did.
inline std::size_t first_repeat(const Paths& paths) {
    std::size_t place = 0;
    while (place < paths.size() && place_of(paths, paths[place]) == place) {
        ++place;
    }
    return place;
}

// Whether the paths are a right output for a task, which may be a misread one.
inline bool solves(Goal goal, const Task& task, const Paths& paths) {
    if (paths.empty()) {
        return !is_solvable(task);
    }
    if (!are_valid(task, paths)) {
        return false;
    }
    if (goal == Goal::kEveryPath) {
        const int count = static_cast<int>(paths.size());
        return count <= kAllPathsInput.max_paths && first_repeat(paths) == paths.size() &&
               count_paths(task, count + 1) == count;
    }
    return paths.size() == 1 &&
           (goal == Goal::kShortest ? paths[0].size() == shortest_path(task).size()
                                    : paths[0] == depth_first_path(task));
}

}  // namespace maze
