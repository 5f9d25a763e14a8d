#include <gtest/gtest.h>

#include <map>

#include "exercises.hpp"
#include "explain/hints/visualizer_hints.hpp"
#include "shrinking.hpp"

namespace maze {
namespace {

using Bug = std::function<std::string(Task)>;

using judge::explain::Observation;
using judge::explain::VisualizerHints;

VisualizerHints hints_on(const Exercise& exercise, const Task& task, std::string_view output) {
    const Clues clues = exercise.diagnosis(task, output).clues;
    std::map<std::string, judge::Text> files;
    for (const Clue& clue : clues.all()) {
        files["hint-" + std::string(clue.id)] = clue.seen.in(&Wording::en);
        files["cause-" + std::string(clue.id)] = clue.supposed.en;
    }
    return judge::explain::read_visualizer_hints(
        clues.list(), [&](const std::string& stem) { return files[stem]; });
}

// What the judge makes of a shrunk example and of some other mazes.
Observation hint_for(const Exercise& exercise, const Bug& bug) {
    const auto fails = [&](const Task& task) {
        const std::string output = bug(task);
        return output != exercise.solve(task) &&
               !(exercise.diagnose == kBfs.diagnose && has_only_cells(output, false) &&
                 solves(Goal::kShortest, task, read_loosely(Goal::kShortest, output)));
    };
    std::optional<Task> example;
    std::vector<VisualizerHints> failures;
    std::vector<VisualizerHints> passes;
    for (int seed = 0; seed < 48 || (!example && seed < 2000); ++seed) {
        const int size = exercise.rules.max_paths > 0 ? 3 + seed % 2 : 3 + seed % 8;
        const Task task = drawn_task(exercise.rules, seed, size);
        if (seed < 48) {
            (fails(task) ? failures : passes).push_back(hints_on(exercise, task, bug(task)));
        }
        if (!example && fails(task)) {
            example = shrunk(task, exercise.rules, fails);
        }
    }
    return judge::explain::agreed_hint(hints_on(exercise, example.value(), bug(example.value())),
                                       failures, passes)
        .value_or(Observation{{"none"}});
}

std::string named(const Exercise& exercise, const Bug& bug) {
    return hint_for(exercise, bug).seen.id;
}

// Of the hint, if it comes with a supposed cause.
std::string blamed(const Exercise& exercise, const Bug& bug) {
    const Observation hint = hint_for(exercise, bug);
    return hint.supposed.empty() ? "none" : hint.seen.id;
}

Bug edited(const std::function<void(Path&)>& edit) {
    return [edit](const Task& task) {
        Path path = shortest_path(task);
        if (path.empty()) {
            return path_or_none(path);
        }
        edit(path);
        return printed(path);
    };
}

Bug each_cell_as(std::string_view pattern) {
    return [pattern](const Task& task) {
        std::string text;
        for (const Cell cell : shortest_path(task)) {
            text += fill_in(pattern, {cell.row, cell.col, cell.row + 1, cell.col + 1});
        }
        return text.empty() ? "-1\n" : text;
    };
}

Bug misreading(const Exercise& exercise, void (*misread)(Task&)) {
    return [exercise, misread](Task task) {
        misread(task);
        return exercise.solve(task);
    };
}

Bug for_no_path(const Exercise& exercise, const std::string& text) {
    return [exercise, text](const Task& task) {
        return is_solvable(task) ? exercise.solve(task) : text;
    };
}

// What breadth-first search finds when it keeps to the task's order.
std::string first_shortest_path(const Task& task) {
    const std::vector<int> left = distances(task.grid, task.target, kDirections);
    Path path(is_solvable(task) ? 1 : 0);
    while (!path.empty() && path.back() != task.target) {
        const Cell here = path.back();
        path.push_back(step(here, *std::ranges::find_if(task.order, [&](char direction) {
                                const Cell next = step(here, direction);
                                return task.grid.is_open(next) &&
                                       left[task.grid.index(next)] < left[task.grid.index(here)];
                            })));
    }
    return path_or_none(path);
}

TEST(MazeHints, NameSlipsInPrintingAPath) {
    EXPECT_EQ(named(kBfs, edited([](Path& path) { std::ranges::reverse(path); })), "path-reversed");
    EXPECT_EQ(named(kBfs, edited([](Path& path) { path.pop_back(); })), "exit-left-out");
    EXPECT_EQ(named(kBfs, edited([](Path& path) { path.erase(path.begin()); })),
              "entrance-left-out");
    EXPECT_EQ(named(kBfs, edited([](Path& path) { path.push_back(path.back()); })),
              "cell-printed-twice");
    EXPECT_EQ(named(kBfs, each_cell_as("({1},{0})\n")), "row-column-swapped");
    EXPECT_EQ(named(kBfs, each_cell_as("({2},{3})\n")), "counted-from-one");
    for (const char* pattern : {"{0} {1}\n", "({0},{1})->", "（{0}，{1}）\n", "[{0}, {1}]\n"}) {
        EXPECT_EQ(named(kBfs, each_cell_as(pattern)), "cell-format") << pattern;
    }
    EXPECT_EQ(named(kBfs, each_cell_as("visit ({0},{1})\n({0},{1})\n")), "extra-text");
}

TEST(MazeHints, NameFaultySearchesForAPath) {
    EXPECT_EQ(named(kBfs, kDfs.solve), "not-shortest");
    EXPECT_EQ(named(kDfs, first_shortest_path), "not-depth-first");
    EXPECT_EQ(named(kDfs, misreading(kDfs, [](Task& task) { task.order = "DRUL"; })),
              "wrong-direction-order");
    EXPECT_EQ(named(kDfs, misreading(kDfs, [](Task& task) { std::erase(task.order, 'U'); })),
              "direction-missing");
    EXPECT_EQ(named(kBfs, misreading(kBfs,
                                     [](Task& task) {
                                         task.grid = Grid(task.grid.rows(), task.grid.cols());
                                     })),
              "walls-ignored");
    EXPECT_EQ(named(kBfs, misreading(kBfs,
                                     [](Task& task) {
                                         task.grid = with_sides_swapped(task.grid);
                                         task.target = task.grid.last_cell();
                                     })),
              "sides-swapped");
    EXPECT_EQ(named(kBfs,
                    [](const Task& task) {
                        Path visited = reachable_cells(task.grid, task.start);
                        visited.erase(std::ranges::find(visited, task.target), visited.end());
                        return is_solvable(task) ? printed(visited) + printed({task.target})
                                                 : "-1\n";
                    }),
              "dead-ends-left");
    EXPECT_EQ(named(kBfs, for_no_path(kBfs, "(0,0)\n")), "path-when-none");
}

TEST(MazeHints, NameWhereAPathTrespassesAndNotAMissingTestForTheExit) {
    const Task task = parse_task("2 2\n0 1\n1 0\n", kBfs.rules);
    const auto first_clue = [&](std::string_view output) {
        const Clues clues = kBfs.diagnosis(task, output).clues;
        EXPECT_EQ(clues.list().find("path-when-none"), std::string::npos) << clues.list();
        return clues.all().at(0).seen.in(&Wording::en);
    };
    EXPECT_EQ(first_clue("(0,0)\n(-1,0)\n(-1,1)\n(-1,2)\n(0,2)\n(1,2)\n(1,1)\n"),
              "Your path steps onto (-1,0), which is outside the maze.");
    EXPECT_EQ(first_clue("(0,0)\n(0,1)\n(0,2)\n(1,2)\n(1,1)\n"),
              "Your path steps onto (0,1), which is a wall.");
}

TEST(MazeHints, BlameTheFirstCellOnlyForWhatMissingItWouldPrint) {
    const auto is_blamed = [](const Exercise& exercise, std::string_view input,
                              std::string_view output) {
        return exercise.diagnosis(parse_task(input, exercise.rules), output)
                   .clues.list()
                   .find("start-is-target") != std::string::npos;
    };
    EXPECT_TRUE(is_blamed(kSteps, "1 1\n0\n0 0 0 0\n", "-1"));
    EXPECT_FALSE(is_blamed(kSteps, "1 1\n0\n0 0 0 0\n", "65535"));
    EXPECT_TRUE(is_blamed(kYesNo, "1 1\n0\n0 0 0 0\n", "NO"));
    EXPECT_FALSE(is_blamed(kYesNo, "1 1\n0\n0 0 0 0\n", "error"));
    EXPECT_TRUE(is_blamed(kBfs, "1 1\n0\n", "-1"));
    EXPECT_FALSE(is_blamed(kBfs, "1 1\n0\n", "error"));
}

TEST(MazeHints, TakeATieBrokenTheWrongWayAsProofOfTheOrder) {
    const Task task = parse_task("2 2\n0 0\n0 0\nRDUL\n", kDfs.rules);
    const std::string list = kDfs.diagnosis(task, "(0,0)\n(1,0)\n(1,1)\n").clues.list();
    EXPECT_NE(list.find("wrong-direction-order constant"), list.npos) << list;
}

TEST(MazeHints, NameFaultsInAListOfPaths) {
    EXPECT_EQ(named(kAll,
                    [](const Task& task) {
                        return is_solvable(task) ? paths_or_none({depth_first_path(task)}) : "-1\n";
                    }),
              "paths-missed");
    EXPECT_EQ(named(kAll, misreading(kAll, [](Task& task) { task.order = "DRULD"; })),
              "path-repeated");
    EXPECT_EQ(named(kAll, misreading(kAll, [](Task& task) { task.order = "DR"; })),
              "direction-missing");
    EXPECT_EQ(named(kAll,
                    [](const Task& task) {
                        return is_solvable(task) ? printed(cells_in_brackets(kAll.solve(task)))
                                                 : "-1\n";
                    }),
              "dashes-missing");
}

TEST(MazeHints, NameWhatIsPrintedForNoPath) {
    EXPECT_EQ(named(kSteps, for_no_path(kSteps, "2147483647")), "sentinel-for-no-path");
    EXPECT_EQ(named(kSteps, for_no_path(kSteps, "0")), "zero-for-no-path");
    EXPECT_EQ(named(kDfs, for_no_path(kDfs, "")), "nothing-for-no-path");
    EXPECT_EQ(named(kAll, for_no_path(kAll, "没有路径")), "words-for-no-path");
    EXPECT_EQ(named(kYesNo, for_no_path(kYesNo, "false")), "reply-format");
}

Bug counting(int (*count)(const Task&), bool yes_or_no = false) {
    return [=](const Task& task) {
        return !yes_or_no ? std::to_string(count(task)) : count(task) < 0 ? "NO" : "YES";
    };
}

TEST(MazeHints, NameFaultsInCounting) {
    EXPECT_EQ(named(kSteps, counting([](const Task& task) {
                        return is_solvable(task) ? steps_of(shortest_path(task)) + 1 : -1;
                    })),
              "cells-counted");
    EXPECT_EQ(
        named(kSteps, counting([](const Task& task) { return steps_of(depth_first_path(task)); })),
        "not-shortest");
    EXPECT_EQ(named(kSteps, counting([](const Task& task) {
                        return steps_between(task.grid, swapped(task.start), swapped(task.target));
                    })),
              "endpoints-swapped");
    EXPECT_EQ(named(kSteps, counting([](const Task& task) {
                        return task.start == task.target ? -1 : steps_of(shortest_path(task));
                    })),
              "start-is-target");
}

TEST(MazeHints, NameFaultySearchesForATarget) {
    for (const bool yes_or_no : {false, true}) {
        const Exercise& exercise = yes_or_no ? kYesNo : kSteps;
        EXPECT_EQ(named(exercise,
                        misreading(exercise, [](Task& task) { task.grid.set_open(task.target); })),
                  "target-in-wall");
        EXPECT_EQ(named(exercise, counting(
                                      [](const Task& task) {
                                          return steps_between(task.grid, task.start, task.target,
                                                               "DR");
                                      },
                                      yes_or_no)),
                  "direction-missing");
        EXPECT_EQ(named(exercise, counting(
                                      [](const Task& task) {
                                          return steps_between(task.grid, task.start, task.target,
                                                               kDirections, true);
                                      },
                                      yes_or_no)),
                  "diagonal-steps");
        EXPECT_EQ(
            named(exercise,
                  [&](const Task& task) { return "Enter the maze: " + exercise.solve(task); }),
            "extra-text");
    }
}

// A table of distances, after so many passes over all the cells. Every second one runs backwards.
int after_sweeps(const Task& task, int sweeps) {
    constexpr int kFar = 1000;
    const Grid& grid = task.grid;
    const int cells = grid.rows() * grid.cols();
    std::vector<int> table(grid.size(), kFar);
    table[grid.index(task.start)] = 0;
    for (int turn = 0; turn < sweeps * cells; ++turn) {
        const int at = turn / cells % 2 == 0 ? turn % cells : cells - 1 - turn % cells;
        const Cell cell{at / grid.cols(), at % grid.cols()};
        for (const char direction : kDirections) {
            if (grid.is_open(cell) && grid.contains(step(cell, direction))) {
                table[grid.index(cell)] =
                    std::min(table[grid.index(cell)], table[grid.index(step(cell, direction))] + 1);
            }
        }
    }
    return table[grid.index(task.target)] < kFar ? table[grid.index(task.target)] : -1;
}

// What depth-first search finds, unless it would have had to back out.
Path without_backing_out(const Task& task) {
    Path path = depth_first_path(task);
    Grid unseen = task.grid;
    for (std::size_t at = 0; at + 1 < path.size(); ++at) {
        unseen.set_wall(path[at]);
        const char taken = direction_between(path[at], path[at + 1]);
        for (const char earlier : task.order.substr(0, task.order.find(taken))) {
            if (unseen.is_open(step(path[at], earlier))) {
                return {};
            }
        }
    }
    return path;
}

TEST(MazeHints, TellOneSweepAndGivingUpFromAMissingDirection) {
    for (const bool yes_or_no : {false, true}) {
        const auto blamed_for = [&](int (*count)(const Task&)) {
            return blamed(yes_or_no ? kYesNo : kSteps, counting(count, yes_or_no));
        };
        EXPECT_EQ(blamed_for([](const Task& task) { return after_sweeps(task, 1); }), "one-sweep");
        EXPECT_EQ(blamed_for([](const Task& task) { return after_sweeps(task, 2); }), "none");
        EXPECT_EQ(blamed_for([](const Task& task) { return steps_of(without_backing_out(task)); }),
                  "no-way-back");
        EXPECT_EQ(blamed_for([](const Task& task) {
                      return steps_between(task.grid, task.start, task.target, "DRL");
                  }),
                  "direction-missing");
    }
    for (const Exercise& exercise : {kBfs, kDfs}) {
        EXPECT_EQ(blamed(exercise,
                         [](const Task& task) { return path_or_none(without_backing_out(task)); }),
                  "no-way-back");
    }
}

TEST(MazeHints, SupposeNoCauseWhereTwoWouldPrintTheSame) {
    // From a corner, one sweep prints what a search prints that goes only down and right.
    const Observation hint = hint_for(kBfs, [](Task task) {
        task.order = "DR";
        return path_or_none(depth_first_path(task));
    });
    EXPECT_EQ(hint.seen.id, "direction-missing");
    EXPECT_TRUE(hint.supposed.empty());
}

TEST(MazeHints, TellMarkingOnPushFromAWrongOrder) {
    EXPECT_EQ(path_marked_on_push(parse_task("3 2\n0 0\n0 0\n1 0\nDURL\n", kDfs.rules), true),
              (Path{{0, 0}, {1, 0}, {1, 1}, {2, 1}}));
    for (const bool in_reverse : {false, true}) {
        EXPECT_EQ(blamed(kDfs,
                         [&](const Task& task) {
                             return path_or_none(path_marked_on_push(task, in_reverse));
                         }),
                  "marked-on-push");
    }
}

TEST(MazeHints, SupposeNoCauseThatAnotherOutputRulesOut) {
    EXPECT_EQ(blamed(kSteps, counting([](const Task& task) {
                         return is_solvable(task) ? steps_of(shortest_path(task)) + 2 : -1;
                     })),
              "none");
    EXPECT_EQ(blamed(kAll,
                     [](const Task& task) {
                         Paths paths = every_path(task);
                         std::erase_if(paths, [&](const Path& path) {
                             return path.size() != shortest_path(task).size();
                         });
                         return paths_or_none(paths);
                     }),
              "none");
    EXPECT_EQ(blamed(kAll,
                     [](const Task& task) {
                         const Paths paths = every_path(task);
                         return paths_or_none(Paths(paths.size(), depth_first_path(task)));
                     }),
              "none");
    EXPECT_EQ(blamed(kBfs, edited([](Path& path) {
                         if (path.size() > 4) {
                             std::swap(path[path.size() - 2], path[path.size() - 3]);
                         }
                     })),
              "none");
}

TEST(MazeHints, StaySilentOnOtherBugs) {
    for (const bool yes_or_no : {false, true}) {
        const Exercise& exercise = yes_or_no ? kYesNo : kSteps;
        // Gives up after three steps.
        EXPECT_EQ(named(exercise, counting(
                                      [](const Task& task) {
                                          const int steps = steps_of(shortest_path(task));
                                          return steps > 3 ? -1 : steps;
                                      },
                                      yes_or_no)),
                  "none");
        // Never enters row 0 or column 0.
        EXPECT_EQ(
            named(exercise, counting(
                                [](const Task& task) {
                                    Grid grid = task.grid;
                                    for (const Cell cell : reachable_cells(task.grid, task.start)) {
                                        grid.set_wall(cell, cell.row == 0 || cell.col == 0);
                                    }
                                    return steps_between(grid, task.start, task.target);
                                },
                                yes_or_no)),
            "none");
    }
    EXPECT_EQ(named(kSteps, counting([](const Task& task) {
                        return is_solvable(task) ? 2 * steps_of(shortest_path(task)) : -1;
                    })),
              "none");
}

TEST(MazeHints, AreNeverGivenForARightOutput) {
    for (const Exercise& exercise : kExercises) {
        for (int seed = 0; seed < 100; ++seed) {
            const Task task = drawn_task(exercise.rules, seed, 1 + seed % 4);
            const Diagnosis diagnosis =
                exercise.diagnosis(task, "\r\n " + exercise.solve(task) + " \r\n");
            EXPECT_TRUE(diagnosis.clues.all().empty());
            EXPECT_EQ(diagnosis.scene.panels.size(), 1U);
        }
    }
}

}  // namespace
}  // namespace maze
