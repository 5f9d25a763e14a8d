// The searches that validators, checkers and generators need.
#pragma once

#include <vector>

#include "task.hpp"

namespace maze {

// The open cells that can be reached from an open cell, nearest first.
inline std::vector<Cell> reachable_cells(Grid unseen, Cell from) {
    std::vector<Cell> cells{from};
    unseen.set_wall(from);
    for (std::size_t head = 0; head < cells.size(); ++head) {
        for (const char direction : kDirections) {
            const Cell next = step(cells[head], direction);
            if (unseen.is_open(next)) {
                unseen.set_wall(next);
                cells.push_back(next);
            }
        }
    }
    return cells;
}

// One of the shortest paths; empty if there is none.
inline Path shortest_path(const Task& task) {
    // From each cell, the way on is the neighbour that a search from the target meets first.
    const std::vector<Cell> cells = reachable_cells(task.grid, task.target);
    const std::size_t never = cells.size();
    std::vector<std::size_t> met_at(task.grid.size(), never);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        met_at[task.grid.index(cells[at])] = at;
    }
    Path path;
    std::size_t best = met_at[task.grid.index(task.start)];
    if (best == never || task.grid.is_wall(task.target)) {
        return path;
    }
    for (path.push_back(task.start); best > 0; path.push_back(cells[best])) {
        for (const char direction : kDirections) {
            const Cell next = step(path.back(), direction);
            if (task.grid.is_open(next) && met_at[task.grid.index(next)] < best) {
                best = met_at[task.grid.index(next)];
            }
        }
    }
    return path;
}

// The path that depth-first search finds in the task's order; empty if there is none.
// It does not recurse, so it needs no large stack.
inline Path depth_first_path(const Task& task) {
    Grid unseen = task.grid;
    Path path{task.start};
    unseen.set_wall(task.start);
    while (!path.empty() && path.back() != task.target) {
        // Directions that were tried before now lead to marked cells, so no cursor is kept.
        const Cell here = path.back();
        for (const char direction : task.order) {
            const Cell next = step(here, direction);
            if (unseen.is_open(next)) {
                unseen.set_wall(next);
                path.push_back(next);
                break;
            }
        }
        if (path.back() == here) {
            path.pop_back();
        }
    }
    return path;
}

inline bool is_solvable(const Task& task) {
    return !depth_first_path(task).empty();
}

// Counts the ways on from `here`, from which the target is known to be within reach.
inline int count_ways_on(Grid& unused, Cell here, Cell target, int enough) {
    if (here == target) {
        return 1;
    }
    unused.set_wall(here);
    std::vector<Cell> choices;
    for (const char direction : kDirections) {
        if (unused.is_open(step(here, direction))) {
            choices.push_back(step(here, direction));
        }
    }
    if (choices.size() > 1) {  // a lone choice cannot be a dead end
        choices.clear();
        for (const Cell cell : reachable_cells(unused, target)) {
            if (direction_between(here, cell) != '\0') {
                choices.push_back(cell);
            }
        }
    }
    int count = 0;
    for (const Cell next : choices) {
        if (count < enough) {
            count += count_ways_on(unused, next, target, enough - count);
        }
    }
    unused.set_open(here);
    return count;
}

// The number of paths that repeat no cell, or `enough` if that is less. Every branch that it takes
// ends in a path, so the time is polynomial in `enough` and the size of the maze.
inline int count_paths(const Task& task, int enough) {
    Grid unused = task.grid;
    return is_solvable(task) ? count_ways_on(unused, task.start, task.target, enough) : 0;
}

inline bool has_too_many_paths(const Task& task, const InputRules& rules) {
    return rules.max_paths > 0 && count_paths(task, rules.max_paths + 1) > rules.max_paths;
}

}  // namespace maze
