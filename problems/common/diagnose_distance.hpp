// Pictures and clues for the problems whose output is a number of steps, or yes or no.
#pragma once

#include "check_solvability.hpp"
#include "misreadings.hpp"
#include "visualizer.hpp"

namespace maze {

inline Scene route_scene(const Task& task, const Path& right, const Wording& title) {
    if (right.empty()) {
        return dead_end_scene(task);
    }
    Scene scene{.focus = task.start};
    scene.panels.push_back(
        {{right.size() == 1 ? kSameCellTitle : title, {right.size() - 1}}, right});
    return scene;
}

// What an output says of the way to the target.
struct Claim {
    bool is_reached = false;
    std::optional<long long> steps{};

    bool fits(int found) const {
        return steps ? *steps == found : is_reached == (found != kNoPath);
    }
};

// What a misread task says is left open where its ends are off the maze or its start is a wall:
// programs differ in what they do then.
inline void weigh_misreading(Clues& clues, const Misconception& cause, const Task& misread,
                             const Claim& claim, Proof proof, const Values& values = {}) {
    const auto& [grid, start, target, order] = misread;
    const bool fits = claim.fits(steps_between(grid, start, target));
    if (fits || (grid.is_open(start) && grid.contains(target))) {
        clues.weigh(cause, "", fits, proof, values);
    }
}

// Solves the task as each misconception would, and sees which arrive at the claim.
inline void add_misreadings(Clues& clues, const Task& task, const Path& right, const Claim& claim) {
    const auto& [grid, start, target, order] = task;
    // Any slip can lose the way, so only a way that was found proves a misreading.
    const Proof proof = strong_if(claim.is_reached && start != target);
    if (grid.is_wall(target)) {
        Grid opened = grid;
        opened.set_open(target);
        clues.weigh(kTargetInWall, "", claim.fits(steps_between(opened, start, target)),
                    Proof::kStrong, {target});
    }
    // A lost way points at a direction only if it is short and clear of the first row and column,
    // which a faulty test of the bounds loses too.
    bool is_plain_way = right.size() <= 4;
    for (std::size_t at = 1; at < right.size(); ++at) {
        is_plain_way = is_plain_way && right[at].row > 0 && right[at].col > 0;
    }
    for (const std::string_view directions : kFewerDirections) {
        weigh_directions(clues, {right}, directions,
                         claim.fits(steps_between(grid, start, target, directions)),
                         is_plain_way ? Proof::kStrong : proof);
    }
    for (const bool hands_on : {false, true}) {
        clues.weigh(kOneSweep, hands_on ? "hands-on" : "takes",
                    claim.fits(steps_after_one_sweep(task, hands_on)), Proof::kStrong);
    }
    for_each_order([&](std::string_view tried) {
        clues.weigh(kNoWayBack, tried,
                    claim.fits(static_cast<int>(walk_without_return(task, tried).size()) - 1),
                    strong_if(!claim.is_reached));
    });
    clues.weigh(kDiagonalSteps, "",
                claim.fits(steps_between(grid, start, target, kDirections, true)), proof);
    weigh_misreading(clues, kEndpointsSwapped, {grid, swapped(start), swapped(target)}, claim,
                     proof, {start, target, swapped(start), swapped(target)});
    weigh_misreading(clues, kSidesSwapped, {with_sides_swapped(grid), start, target}, claim, proof,
                     {grid.rows(), grid.cols()});
    weigh_misreading(clues, kReadFromOne,
                     {grid, {start.row - 1, start.col - 1}, {target.row - 1, target.col - 1}},
                     claim, proof);
    clues.weigh(kWallsIgnored, "", claim.fits(distance_apart(start, target)), proof);
}

// Whether a path of so many steps may exist. All paths between two cells are even, or all are odd.
inline bool may_be_detour(const Task& task, long long steps, long long printed) {
    constexpr std::size_t kMostCellsCounted = 400;
    return printed > steps && (printed - steps) % 2 == 0 &&
           printed < static_cast<long long>(reachable_cells(task.grid, task.start).size()) &&
           (task.grid.size() > kMostCellsCounted || count_paths(task, 2) > 1);
}

inline void add_count_clues(Clues& clues, const Task& task, const Path& right, long long printed) {
    const long long steps = static_cast<long long>(right.size()) - 1;
    if (steps >= 0) {
        clues.weigh(kCellsCounted, "", printed == steps + 1, strong_if(steps > 0),
                    {printed, steps});
        clues.weigh(kStepLeftOut, "", printed == steps - 1, strong_if(steps > 1), {printed, steps});
    }
    add_misreadings(clues, task, right, {printed >= 0, printed});
    if (steps > 0 && may_be_detour(task, steps, printed)) {
        clues.add_symptom(kCountNotShortest, Proof::kIfAlone, {printed, steps});
    } else if (printed != steps) {
        clues.rule_out(kCountNotShortest);
    }
}

inline Diagnosis diagnose_min_steps(const Task& task, std::string_view /*answer*/,
                                    std::string_view output) {
    const Path right = shortest_path(task);
    const long long steps = static_cast<long long>(right.size()) - 1;
    const std::optional<long long> printed = lone_number(output);
    Diagnosis diagnosis{route_scene(task, right, kShortestTitle),
                        clues_for(task, !right.empty(), printed == steps)};
    Clues& clues = diagnosis.clues;
    if (clues.is_right && !clues.can_rule_out) {
        return diagnosis;
    }
    if (right.empty()) {
        add_no_path_clues(clues, task.grid, output);
    }
    std::string_view rest = output;
    if (printed) {
        add_count_clues(clues, task, right, *printed);
    } else if (last_number(output) == steps || lone_number(take_line(rest)) == steps) {
        // Bare numbers may be the lengths of all the paths that a search found.
        const bool is_labelled = has_words(output) || trim(output).find(' ') != output.npos;
        clues.add_cause(kExtraText, strong_if(is_labelled));
    }
    // A search that misses the first cell finds no way, or one that steps out and back.
    if (task.start == task.target && (printed.value_or(0) == kNoPath || printed.value_or(0) == 2)) {
        clues.add_symptom(kStartIsTarget, Proof::kStrong, {task.start});
    }
    return diagnosis;
}

// Whether upper-case text holds a reply of this meaning, as a word of its own.
inline bool mentions_reply(std::string_view text, bool solvable) {
    for (const auto& [word, meaning] : kReplies) {
        std::size_t at = meaning == solvable ? text.find(word) : text.npos;
        for (; at != text.npos; at = text.find(word, at + 1)) {
            const std::size_t end = at + word.size();
            if ((at == 0 || !is_letter(text[at - 1])) &&
                (end == text.size() || !is_letter(text[end]))) {
                return true;
            }
        }
    }
    return false;
}

inline Diagnosis diagnose_solvability(const Task& task, std::string_view /*answer*/,
                                      std::string_view output) {
    const Path right = shortest_path(task);
    const bool solvable = !right.empty();
    const std::string said = upper_case(trim(output));
    const std::string_view expected = solvable ? "YES" : "NO";
    const Reply* reply = std::find_if(std::begin(kReplies), std::end(kReplies),
                                      [&said](const Reply& known) { return known.word == said; });
    const bool is_reply = reply != std::end(kReplies);
    Diagnosis diagnosis{route_scene(task, right, kReachableTitle),
                        clues_for(task, solvable, is_reply && reply->solvable == solvable)};
    Clues& clues = diagnosis.clues;
    if (clues.is_right && !clues.can_rule_out) {
        return diagnosis;
    }
    if (is_reply) {
        add_misreadings(clues, task, right, {reply->solvable});
        if (task.start == task.target) {
            clues.add_symptom(kStartIsTarget, Proof::kStrong, {task.start});
        }
    } else if (mentions_reply(said, solvable) && !mentions_reply(said, !solvable)) {
        clues.add_cause(kExtraText, Proof::kStrong);
    } else if (said == (solvable ? "1" : "0") || said == (solvable ? "TRUE" : "FALSE") ||
               said == (solvable ? "有解" : "无解") || (!solvable && said == "-1")) {
        clues.add_cause(kReplyFormat, Proof::kStrong, {expected});
    } else if (said.empty() && !solvable) {
        clues.add_cause(kNothingForNoPath, Proof::kStrong, {expected});
    }
    return diagnosis;
}

}  // namespace maze
