// The task and its rules as a student may have misunderstood them.
#pragma once

#include "clues.hpp"
#include "loose_reader.hpp"

namespace maze {

inline constexpr int kNoPath = -1;

// The ways of forgetting a direction that still solve most mazes, and so go unnoticed.
inline constexpr std::string_view kFewerDirections[] = {"DR", "DRU", "DRL"};

// The steps from `from`, which need not be open, to each cell; kNoPath where there is no way.
inline std::vector<int> distances(const Grid& grid, Cell from, std::string_view directions,
                                  bool diagonals = false) {
    std::vector<Cell> moves;
    for (const char direction : directions) {
        moves.push_back(step({}, direction));
    }
    for (int corner = 0; diagonals && corner < 4; ++corner) {
        moves.push_back({corner / 2 * 2 - 1, corner % 2 * 2 - 1});
    }
    std::vector<int> steps(grid.size(), kNoPath);
    if (grid.contains(from)) {
        steps[grid.index(from)] = 0;
    }
    std::vector<Cell> queue{from};
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const Cell here = queue[head];
        for (const Cell move : moves) {
            const Cell next{here.row + move.row, here.col + move.col};
            if (grid.is_open(next) && steps[grid.index(next)] == kNoPath) {
                steps[grid.index(next)] = head == 0 ? 1 : steps[grid.index(here)] + 1;
                queue.push_back(next);
            }
        }
    }
    return steps;
}

inline int steps_between(const Grid& grid, Cell from, Cell to,
                         std::string_view directions = kDirections, bool diagonals = false) {
    if (from == to) {
        return 0;
    }
    return grid.is_open(to) ? distances(grid, from, directions, diagonals)[grid.index(to)]
                            : kNoPath;
}

// What a table holds for the target after one pass, row by row. Each cell takes a distance from its
// neighbours, or hands one on to them.
inline int steps_after_one_sweep(const Task& task, bool hands_on) {
    const Grid& grid = task.grid;
    std::vector<int> steps(grid.size(), kNoPath);
    steps[grid.index(task.start)] = 0;
    for (int at = 0; at < grid.rows() * grid.cols(); ++at) {
        const Cell here{at / grid.cols(), at % grid.cols()};
        for (const char direction : kDirections) {
            const Cell next = step(here, direction);
            if (grid.is_open(here) && grid.is_open(next)) {
                const int from = steps[grid.index(hands_on ? here : next)];
                int& to = steps[grid.index(hands_on ? next : here)];
                to = from != kNoPath && (to == kNoPath || from + 1 < to) ? from + 1 : to;
            }
        }
    }
    return steps[grid.index(task.target)];
}

// The way of a search that never backs out; empty if it comes to a dead end.
inline Path walk_without_return(const Task& task, std::string_view order) {
    Grid unseen = task.grid;
    Path path{task.start};
    while (path.back() != task.target) {
        const Cell here = path.back();
        unseen.set_wall(here);
        const auto* const way = std::find_if(order.begin(), order.end(), [&](char direction) {
            return unseen.is_open(step(here, direction));
        });
        if (way == order.end()) {
            return {};
        }
        path.push_back(step(here, *way));
    }
    return path;
}

// Calls `visit` with each order in which a program may try the directions.
template <typename Visit>
void for_each_order(Visit visit) {
    std::string order = "DLRU";  // the first in the alphabet
    do {
        visit(order);
    } while (std::next_permutation(order.begin(), order.end()));
}

// The path of a search with a stack that marks each cell as it pushes it.
inline Path path_marked_on_push(const Task& task, bool pushes_in_reverse) {
    std::string order = task.order;
    if (pushes_in_reverse) {
        std::reverse(order.begin(), order.end());
    }
    Grid unseen = task.grid;
    unseen.set_wall(task.start);
    Path parents(task.grid.size());
    Path stack{task.start};
    while (!stack.empty() && stack.back() != task.target) {
        const Cell here = stack.back();
        stack.pop_back();
        for (const char direction : order) {
            if (const Cell next = step(here, direction); unseen.is_open(next)) {
                unseen.set_wall(next);
                parents[task.grid.index(next)] = here;
                stack.push_back(next);
            }
        }
    }
    Path path(stack.empty() ? 0 : 1, task.target);
    while (!path.empty() && path.back() != task.start) {
        path.push_back(parents[task.grid.index(path.back())]);
    }
    std::reverse(path.begin(), path.end());
    return path;
}

inline Cell swapped(Cell cell) {
    return {cell.col, cell.row};
}

// The same numbers, read as C rows of R.
inline Grid with_sides_swapped(const Grid& grid) {
    Grid misread(grid.cols(), grid.rows());
    for (int at = 0; at < grid.rows() * grid.cols(); ++at) {
        misread.set_wall({at / grid.rows(), at % grid.rows()},
                         grid.is_wall({at / grid.cols(), at % grid.cols()}));
    }
    return misread;
}

// The index of the first cell that is entered in none of the directions; the size if none is.
inline std::size_t first_step_outside(const Path& path, std::string_view directions) {
    std::size_t at = 1;
    while (at < path.size() &&
           directions.find(direction_between(path[at - 1], path[at])) != directions.npos) {
        ++at;
    }
    return std::min(at, path.size());
}

// The clue names a step of a right path that these directions cannot take.
inline void weigh_directions(Clues& clues, const Paths& right, std::string_view directions,
                             bool fits, Proof proof) {
    if (!fits) {
        clues.rule_out(kDirectionMissing, directions);
        return;
    }
    for (const Path& path : right) {
        if (const std::size_t at = first_step_outside(path, directions); at < path.size()) {
            clues.weigh(kDirectionMissing, directions, true, proof, {path[at - 1], path[at]});
            return;
        }
    }
}

// The judge tries only small mazes to see what a program gets right, and a student waits for the
// picture of a large one.
inline Clues clues_for(const Task& task, bool has_path, bool is_right) {
    constexpr std::size_t kMostCellsWeighed = 2500;
    Clues clues;
    clues.is_right = is_right;
    clues.can_rule_out =
        task.start != task.target && (is_right ? task.grid.size() <= kMostCellsWeighed : has_path);
    // So the program does test whether its search got there.
    if (is_right && !has_path && task.grid.is_open(task.target)) {
        for (const Misconception* cause : {&kSentinelForNoPath, &kZeroForNoPath, &kPathWhenNone}) {
            clues.rule_out(*cause);
        }
    }
    return clues;
}

// For a wrong output where the answer is -1.
inline void add_no_path_clues(Clues& clues, const Grid& grid, std::string_view output) {
    constexpr long long kLeastSentinel = 99;
    const std::optional<long long> number = lone_number(output);
    if (number && *number >= kLeastSentinel && *number >= 1LL * grid.rows() * grid.cols()) {
        clues.add_cause(kSentinelForNoPath, Proof::kStrong, {*number});
    } else if (number == 0) {
        clues.add_cause(kZeroForNoPath, Proof::kStrong);
    } else if (trim(output).empty()) {
        clues.add_cause(kNothingForNoPath, Proof::kStrong, {kNoPath});
    } else if (has_words(output) && output.find_first_of("0123456789") == output.npos) {
        clues.add_cause(kWordsForNoPath, Proof::kStrong);
    }
}

}  // namespace maze
