// Pictures and clues for the problems whose output is paths.
#pragma once

#include <bit>

#include "path_scene.hpp"
#include "visualizer.hpp"

namespace maze {

// A slip in printing a right path, and how to undo it.
struct Slip {
    const Misconception& misconception;
    void (*undo)(const Task& task, Path& path);
};

inline constexpr Slip kSlips[] = {
    {kPrintedFromOne,
     [](const Task&, Path& path) {
         for (Cell& cell : path) {
             cell = {cell.row - 1, cell.col - 1};
         }
     }},
    {kOutputSwapped,
     [](const Task&, Path& path) {
         for (Cell& cell : path) {
             cell = swapped(cell);
         }
     }},
    {kPathReversed, [](const Task&, Path& path) { std::reverse(path.begin(), path.end()); }},
    {kCellPrintedTwice,
     [](const Task&, Path& path) {
         path.erase(std::unique(path.begin(), path.end()), path.end());
     }},
    {kEntranceLeftOut,
     [](const Task& task, Path& path) {
         path.push_back(task.start);
         std::rotate(path.begin(), path.end() - 1, path.end());
     }},
    {kExitLeftOut, [](const Task& task, Path& path) { path.push_back(task.target); }},
};

// `slips` has a bit for each of kSlips.
inline bool is_right_but_for(const PathAttempt& attempt, unsigned slips) {
    Paths paths;
    for (Path path : attempt.printed) {
        for (unsigned slip = 0; slip < std::size(kSlips); ++slip) {
            if ((slips >> slip & 1U) != 0) {
                kSlips[slip].undo(attempt.task, path);
            }
        }
        if (path.empty() || first_fault(attempt.task, path)) {
            return false;
        }
        paths.push_back(std::move(path));
    }
    return solves(attempt.goal, attempt.task, paths);
}

// Two slips at once are tried only if no single one explains the output.
inline void add_slips(Clues& clues, const PathAttempt& attempt) {
    unsigned found = 0;
    int count = 0;
    while (found == 0 && ++count <= 2) {
        for (unsigned slips = 1; slips < 1U << std::size(kSlips); ++slips) {
            if (std::popcount(slips) == count && is_right_but_for(attempt, slips)) {
                found |= slips;
            }
        }
    }
    const bool is_evidence = attempt.printed[0].size() > 1 && std::popcount(found) == count &&
                             !are_valid(attempt.task, attempt.printed);
    for (unsigned slip = 0; slip < std::size(kSlips); ++slip) {
        const Misconception& cause = kSlips[slip].misconception;
        if ((found >> slip & 1U) != 0) {
            clues.add_cause(
                cause, count == 1 ? alone_if(is_evidence) : strong_if(is_evidence),
                {&cause == &kEntranceLeftOut ? attempt.task.start : attempt.task.target});
        }
    }
}

// For an output with lines that are no cells.
inline void add_format_clues(Clues& clues, const PathAttempt& attempt) {
    const auto& [goal, task, output, right, printed] = attempt;
    const auto is_right = [&attempt](const Path& cells) {
        return solves(attempt.goal, attempt.task, split_after(cells, attempt.task.target));
    };
    if (right.empty()) {
        if (last_number(output) == kNoPath) {
            clues.add_cause(kExtraText, Proof::kStrong);
        }
    } else if (solves(goal, task, printed)) {
        clues.add_cause(kExtraText, Proof::kStrong);
    } else if (is_right(cells_in_brackets(output))) {
        clues.add_cause(has_words(output) ? kExtraText : kCellFormat, Proof::kStrong, {task.start});
    } else if (is_right(cells_from_numbers(output))) {
        clues.add_cause(kCellFormat, Proof::kStrong, {task.start});
    }
}

// Whether each path leads from start to target over open cells, every one of which touches the
// cell before it (if `diagonally`) or else lies beside any earlier cell.
inline bool hangs_together(const Task& task, const Paths& paths, bool diagonally) {
    for (const Path& path : paths) {
        if (path.empty() || path.front() != task.start || path.back() != task.target) {
            return false;
        }
        Grid seen(task.grid.rows(), task.grid.cols());
        for (std::size_t at = 1; at < path.size(); ++at) {
            seen.set_wall(path[at - 1]);
            bool is_joined = diagonally && (distance_apart(path[at - 1], path[at]) == 1 ||
                                            is_diagonal(path[at - 1], path[at]));
            for (const char direction : kDirections) {
                is_joined = is_joined || (!diagonally && seen.is_wall(step(path[at], direction)));
            }
            if (!is_joined || !task.grid.is_open(path[at]) ||
                (diagonally && seen.is_wall(path[at]))) {
                return false;
            }
        }
    }
    return true;
}

// The first cell that is not open, on a path that leads from start to target in proper steps.
inline std::optional<Cell> trespass(const Task& task, const Paths& paths) {
    const auto is_jump = [](Cell from, Cell to) { return distance_apart(from, to) != 1; };
    for (const Path& path : paths) {
        const auto closed = std::find_if_not(
            path.begin(), path.end(), [&task](Cell cell) { return task.grid.is_open(cell); });
        if (closed != path.end() && path.front() == task.start && path.back() == task.target &&
            std::adjacent_find(path.begin(), path.end(), is_jump) == path.end()) {
            return *closed;
        }
    }
    return std::nullopt;
}

inline void add_broken_path_clues(Clues& clues, const PathAttempt& attempt) {
    const Task& task = attempt.task;
    if (hangs_together(task, attempt.printed, true)) {
        clues.add_cause(kDiagonalSteps, Proof::kIfAlone);
    }
    if (hangs_together(task, attempt.printed, false)) {
        clues.add_cause(kDeadEndsLeft, Proof::kIfAlone);
    }
    const Task no_walls{Grid(task.grid.rows(), task.grid.cols()), task.start, task.target,
                        task.order};
    if (solves(attempt.goal, no_walls, attempt.printed)) {
        clues.add_cause(kWallsIgnored, Proof::kIfAlone);
    }
    // A search that trespasses did get to the exit, whether or not there is a way.
    if (const std::optional<Cell> cell = trespass(task, attempt.printed)) {
        clues.add_symptom(task.grid.contains(*cell) ? kStepsOnWall : kStepsOutside, Proof::kStrong,
                          {*cell});
    } else if (attempt.right.empty() && !attempt.printed[0].empty()) {
        clues.add_symptom(kPathWhenNone, Proof::kIfAlone);
    }
}

// Whether a search in these directions alone would print these valid paths, or -1.
inline bool fits_directions(const PathAttempt& attempt, std::string_view directions) {
    const auto& [goal, task, output, right, printed] = attempt;
    const int steps = steps_between(task.grid, task.start, task.target, directions);
    if (printed.empty()) {
        return steps == kNoPath;
    }
    const auto count_within = [directions](const Paths& paths) {
        std::size_t count = 0;
        for (const Path& path : paths) {
            count += first_step_outside(path, directions) == path.size() ? 1U : 0U;
        }
        return count;
    };
    if (count_within(printed) < printed.size()) {
        return false;
    }
    if (goal == Goal::kDepthFirst) {
        Task narrowed = task;
        std::erase_if(narrowed.order, [directions](char letter) {
            return directions.find(letter) == directions.npos;
        });
        return depth_first_path(narrowed) == printed[0];
    }
    return goal == Goal::kShortest ? static_cast<int>(printed[0].size()) == steps + 1
                                   : count_within(right) == printed.size();
}

inline void add_direction_clue(Clues& clues, const PathAttempt& attempt) {
    // A single path fits by chance too often.
    const Proof proof = strong_if(attempt.printed.size() != 1);
    for (const std::string_view directions : kFewerDirections) {
        if (fits_directions(attempt, directions)) {
            for (const Path& right : attempt.right) {
                if (add_direction_missing(clues, right, directions, proof)) {
                    return;
                }
            }
        }
    }
}

inline bool fits_some_order(Task task, const Path& path) {
    task.order = "DLRU";  // the first in the alphabet
    do {
        if (depth_first_path(task) == path) {
            return true;
        }
    } while (std::next_permutation(task.order.begin(), task.order.end()));
    return false;
}

// For valid paths that are not the ones asked for.
inline void add_wrong_choice_clues(Clues& clues, const PathAttempt& attempt) {
    const auto& [goal, task, output, right, printed] = attempt;
    const Path& path = printed[0];
    if (goal == Goal::kShortest) {
        clues.add_symptom(kPathNotShortest, Proof::kIfAlone,
                          {path.size() - 1, right[0].size() - 1});
    } else if (goal == Goal::kDepthFirst) {
        const std::size_t at = shared_cells(path, right[0]);
        const Values turn{std::string_view(task.order), path[at - 1], path[at], right[0][at]};
        const bool is_shortest = solves(Goal::kShortest, task, printed);
        const bool is_depth_first = fits_some_order(task, path);
        if (is_depth_first) {
            // Between ways of equal length, even breadth-first search would keep to the order.
            const bool is_tie = steps_between(task.grid, path[at], task.target) ==
                                steps_between(task.grid, right[0][at], task.target);
            clues.add_symptom(kWrongOrder, strong_if(!is_shortest || is_tie), turn);
        }
        if (is_shortest) {
            clues.add_symptom(kNotDepthFirst, alone_if(!is_depth_first), turn);
        }
    } else if (const std::size_t repeat = first_repeat(printed); repeat < printed.size()) {
        clues.add_symptom(kPathRepeated, Proof::kStrong,
                          {repeat + 1, place_of(printed, printed[repeat]) + 1});
    } else {
        clues.add_symptom(kPathsMissed, Proof::kIfAlone, {printed.size(), right.size()});
    }
}

// For a well-formed output that does not solve the task.
inline void add_path_clues(Clues& clues, const PathAttempt& attempt) {
    const auto& [goal, task, output, right, printed] = attempt;
    if (!printed.empty() && !right.empty()) {
        add_slips(clues, attempt);
    }
    const Grid misread = with_sides_swapped(task.grid);
    if (solves(goal, {misread, {}, misread.last_cell(), task.order}, printed)) {
        clues.add_cause(kSidesSwapped, alone_if(!printed.empty()),
                        {task.grid.rows(), task.grid.cols()});
    }
    if (!are_valid(task, printed)) {
        add_broken_path_clues(clues, attempt);
    } else {
        add_direction_clue(clues, attempt);
        if (!printed.empty()) {
            add_wrong_choice_clues(clues, attempt);
        }
    }
}

inline Diagnosis diagnose_paths(Goal goal, const Task& task, std::string_view answer,
                                std::string_view output) {
    const PathAttempt attempt{goal, task, output, read_loosely(goal, answer),
                              read_loosely(goal, output)};
    if (!solves(goal, task, attempt.right)) {
        throw JudgeError{"the stored answer is wrong"};
    }
    const bool is_every = goal == Goal::kEveryPath;
    const bool is_clean = attempt.printed.empty() || has_only_cells(output, is_every);
    const bool has_right_paths = solves(goal, task, attempt.printed);
    Diagnosis diagnosis{has_right_paths ? answer_scene(attempt) : comparison_scene(attempt)};
    Clues& clues = diagnosis.clues;
    if (is_clean && has_right_paths &&
        (!is_every || attempt.right.empty() || trim(output).ends_with('-'))) {
        return diagnosis;
    }
    if (attempt.right.empty()) {
        add_no_path_clues(clues, task.grid, output);
    }
    if (!is_clean) {
        add_format_clues(clues, attempt);
    } else if (has_right_paths ||
               (is_every &&
                solves(goal, task, split_after(cells_in_brackets(output), task.target)))) {
        clues.add_cause(kDashesMissing, Proof::kStrong);
    } else {
        add_path_clues(clues, attempt);
    }
    if (task.start == task.target && (attempt.printed.empty() || trim(output).empty())) {
        clues.add_symptom(kStartIsTarget, Proof::kStrong, {task.start});
    }
    return diagnosis;
}

template <Goal goal>
Diagnosis diagnose(const Task& task, std::string_view answer, std::string_view output) {
    return diagnose_paths(goal, task, answer, output);
}

}  // namespace maze
