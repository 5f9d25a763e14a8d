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
    // With no cell to spare, they may be a right path's in another order.
    if (attempt.right.size() == 1 && attempt.printed[0].size() == attempt.right[0].size()) {
        clues.rule_out(kDeadEndsLeft);
    } else if (hangs_together(task, attempt.printed, false)) {
        clues.add_cause(kDeadEndsLeft, Proof::kIfAlone);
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

// Whether valid paths are all the shortest ones, and no others.
inline bool are_the_shortest(const PathAttempt& attempt) {
    const std::size_t least = shortest_path(attempt.task).size();
    const auto count_shortest = [least](const Paths& paths) {
        std::size_t count = 0;
        for (const Path& path : paths) {
            count += path.size() == least ? 1U : 0U;
        }
        return count;
    };
    return count_shortest(attempt.printed) == attempt.printed.size() &&
           count_shortest(attempt.right) == attempt.printed.size();
}

// Solves the task as each misconception would, and sees which arrive at the printed paths.
inline void weigh_searches(Clues& clues, const PathAttempt& attempt) {
    const auto& [goal, task, output, right, printed] = attempt;
    const auto is_printed = [&attempt](const Path& path) {
        return attempt.printed == Paths(path.empty() ? 0 : 1, path);
    };
    const Grid misread = with_sides_swapped(task.grid);
    clues.weigh(kSidesSwapped, "",
                solves(goal, {misread, {}, misread.last_cell(), task.order}, printed),
                strong_if(!printed.empty()), {task.grid.rows(), task.grid.cols()});
    if (printed.size() <= kAllPathsInput.max_paths) {
        const Task no_walls{Grid(task.grid.rows(), task.grid.cols()), task.start, task.target,
                            task.order};
        clues.weigh(kWallsIgnored, "", solves(goal, no_walls, printed), Proof::kStrong);
    }
    const bool is_valid = are_valid(task, printed);
    for (const std::string_view directions : kFewerDirections) {
        // A single path fits by chance too often.
        weigh_directions(clues, right, directions, is_valid && fits_directions(attempt, directions),
                         strong_if(printed.size() != 1));
    }
    // From a corner, one sweep finds just the ways that go down and right.
    if (goal == Goal::kShortest) {
        clues.weigh(kOneSweep, "", is_valid && fits_directions(attempt, "DR"), Proof::kWeak);
    }
    if (goal == Goal::kEveryPath) {
        clues.weigh(kOnlyShortest, "", is_valid && are_the_shortest(attempt),
                    strong_if(printed.size() > 2));
    }
    if (goal != Goal::kDepthFirst) {
        for_each_order([&](std::string_view order) {
            clues.weigh(kNoWayBack, order, is_printed(walk_without_return(attempt.task, order)),
                        strong_if(attempt.printed.empty()));
        });
    } else {
        clues.weigh(kNoWayBack, "", is_printed(walk_without_return(task, task.order)),
                    Proof::kStrong);
        for (const bool in_reverse : {true, false}) {
            clues.weigh(kMarkedOnPush, in_reverse ? "reversed" : "in-order",
                        is_printed(path_marked_on_push(task, in_reverse)), Proof::kStrong);
        }
    }
    if (goal == Goal::kDepthFirst && is_valid && !printed.empty() &&
        !solves(Goal::kShortest, task, printed)) {
        clues.rule_out(kNotDepthFirst);
    }
    // A search that unmarks nothing comes to the exit once from each of its two neighbours.
    if (is_valid && printed.size() > 2) {
        clues.rule_out(kPathsMissed);
    }
}

inline bool fits_some_order(Task task, const Path& path) {
    bool fits = false;
    for_each_order([&](std::string_view order) {
        task.order = order;
        fits = fits || depth_first_path(task) == path;
    });
    return fits;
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
        } else {
            clues.rule_out(kWrongOrder);
        }
        if (is_shortest) {
            clues.add_symptom(kNotDepthFirst, alone_if(!is_depth_first), turn);
        }
    } else if (const std::size_t repeat = first_repeat(printed); repeat < printed.size()) {
        // With as many as there should be, a stored path has rather been overwritten.
        clues.add_symptom(kPathRepeated, strong_if(printed.size() > right.size()),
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
    weigh_searches(clues, attempt);
    if (!are_valid(task, printed)) {
        add_broken_path_clues(clues, attempt);
    } else if (!printed.empty()) {
        add_wrong_choice_clues(clues, attempt);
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
    const bool is_right = is_clean && has_right_paths &&
                          (!is_every || attempt.right.empty() || trim(output).ends_with('-'));
    Diagnosis diagnosis{has_right_paths ? answer_scene(attempt) : comparison_scene(attempt),
                        clues_for(task, !attempt.right.empty(), is_right)};
    Clues& clues = diagnosis.clues;
    if (is_right) {
        if (clues.can_rule_out) {
            weigh_searches(clues, attempt);
        }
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
