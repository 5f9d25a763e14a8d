// Chooses what to show of printed paths: the one at fault, and the right one that is most like it.
#pragma once

#include "misreadings.hpp"
#include "path_attempt.hpp"

namespace maze {

inline Phrase right_title(const PathAttempt& attempt) {
    if (attempt.goal == Goal::kShortest) {
        return {kShortestTitle, {attempt.right[0].size() - 1}};
    }
    if (attempt.goal == Goal::kDepthFirst) {
        return {kDepthFirstTitle, {std::string_view(attempt.task.order)}};
    }
    return {kFirstPathTitle, {attempt.right.size()}};
}

inline Scene answer_scene(const PathAttempt& attempt) {
    if (attempt.right.empty()) {
        return dead_end_scene(attempt.task);
    }
    Scene scene;
    scene.panels.push_back({right_title(attempt), attempt.right[0]});
    return scene;
}

// The right path follows the student's for as long as a shortest path can.
inline void compare_with_shortest(const Task& task, Panel& yours, Panel& right) {
    const std::vector<int> steps_left = distances(task.grid, task.target, kDirections);
    const Path& path = yours.path;
    const std::size_t valid = yours.mark ? yours.mark->at : path.size();
    std::size_t shared = 1;
    while (shared < valid && steps_left[task.grid.index(path[shared])] <
                                 steps_left[task.grid.index(path[shared - 1])]) {
        ++shared;
    }
    if (valid > 0) {
        right.path = path;
        right.path.resize(shared - 1);
        for (const Cell cell : shortest_path({task.grid, path[shared - 1], task.target})) {
            right.path.push_back(cell);
        }
    }
    if (!yours.mark) {
        yours.title = {kYourSteps, {path.size() - 1}};
        yours.mark = Mark{shared, kDetourKey};
    }
}

// Of the right paths, one that was not printed if there is one, and the likest.
inline Panel likest_right_path(const PathAttempt& attempt, const Path& yours, bool all_valid) {
    const Path* best = &attempt.right.front();
    std::size_t best_score = 0;
    bool is_missed = false;
    // Searching an output that repeats itself without end would take too long.
    const bool is_searchable =
        all_valid && attempt.printed.size() <= 2 * attempt.right.size() + 100;
    for (const Path& path : attempt.right) {
        const bool missed =
            is_searchable && place_of(attempt.printed, path) == attempt.printed.size();
        const std::size_t score =
            shared_cells(path, yours) + (missed ? attempt.task.grid.size() : 0);
        if (score > best_score) {
            best = &path;
            best_score = score;
            is_missed = missed;
        }
    }
    return {{is_missed ? kMissedTitle : kRightTitle}, *best};
}

// The first path that breaks the rules, or else the first repeat, or else the first.
inline Panel students_panel(const PathAttempt& attempt) {
    const Paths& printed = attempt.printed;
    Panel panel{.title = {kYourPath}, .is_students = true};
    std::size_t place = 0;
    for (; place < printed.size() && !panel.mark; ++place) {
        panel.mark =
            printed[place].empty() ? std::nullopt : first_fault(attempt.task, printed[place]);
    }
    place = panel.mark ? place - 1 : first_repeat(printed) % printed.size();
    panel.path = printed[place];
    if (!panel.mark && place > 0) {
        panel.title = {kYourRepeat, {place + 1, place_of(printed, panel.path) + 1}};
    } else if (attempt.goal == Goal::kEveryPath) {
        panel.title = {kYourNthPath, {place + 1, printed.size()}};
    }
    return panel;
}

// For paths that do not solve the task.
inline Scene comparison_scene(const PathAttempt& attempt) {
    Scene scene = answer_scene(attempt);
    if (attempt.printed.empty()) {
        return scene;
    }
    Panel yours = students_panel(attempt);
    if (yours.path.empty()) {
        return scene;
    }
    Panel right = std::move(scene.panels[0]);
    if (attempt.right.empty()) {
        // The region that can be reached stands beside it.
    } else if (attempt.goal == Goal::kShortest) {
        compare_with_shortest(attempt.task, yours, right);
    } else if (attempt.goal == Goal::kEveryPath) {
        right = likest_right_path(attempt, yours.path, !yours.mark);
    } else if (!yours.mark) {
        yours.mark = Mark{shared_cells(yours.path, right.path), kWrongTurnKey};
    }
    // A jump may end far away, so the focus is on the cell before it.
    const std::size_t at = yours.mark ? yours.mark->at : shared_cells(yours.path, right.path);
    scene.focus = yours.path[at > 0 ? at - 1 : 0];
    scene.panels[0] = std::move(yours);
    scene.panels.push_back(std::move(right));
    return scene;
}

}  // namespace maze
