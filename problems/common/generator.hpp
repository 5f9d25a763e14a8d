// The input generator. Its command line is described in recipe.hpp.
//
// generated.json pins the output by hash: a change to what is drawn means new hashes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "files.hpp"
#include "recipe.hpp"
#include "search.hpp"

namespace maze {

inline Task draw_task(const Recipe& recipe, const InputRules& rules, Random& random) {
    Task task;
    task.grid = recipe.shape.draw({recipe.rows, recipe.cols, recipe.wall_percent, random});
    task.order = recipe.order;
    task.target = task.grid.last_cell();
    const bool has_endpoints = rules.last_line == LastLine::kEndpoints;
    if (has_endpoints) {
        task.start = recipe.start;
        task.target = recipe.target.value_or(task.target);
    }
    if (!task.grid.contains(task.start) || !task.grid.contains(task.target)) {
        throw UsageError{"the start and the target must be inside the maze"};
    }
    task.grid.set_open(task.start);
    if (has_endpoints && recipe.farthest) {
        task.target = reachable_cells(task.grid, task.start).back();
    }
    task.grid.set_open(task.target);
    return task;
}

inline void wall_unless_start(Task& task, Cell cell) {
    if (task.grid.contains(cell) && cell != task.start) {
        task.grid.set_wall(cell);
    }
}

// Adds walls until few enough paths are left. A shortest path is spared: it never
// touches itself, so at worst it remains as the only one.
inline void thin_out_paths(Task& task, const InputRules& rules, Random& random) {
    if (rules.max_paths == 0) {
        return;
    }
    const Path spared = shortest_path(task);
    while (has_too_many_paths(task, rules)) {
        for (int added = 0; added < task.grid.rows() + task.grid.cols(); added += 4) {
            task.grid.set_wall(random.cell_of(task.grid));
        }
        for (const Cell cell : spared) {
            task.grid.set_open(cell);
        }
    }
}

inline Task make_task(const Recipe& recipe, const InputRules& rules, Random& random) {
    constexpr int kMaxDraws = 200;
    Task task = draw_task(recipe, rules, random);
    for (int draws = 1; recipe.solvable && draws < kMaxDraws && !is_solvable(task); ++draws) {
        task = draw_task(recipe, rules, random);
    }
    if (recipe.sealed) {
        for (const char direction : kDirections) {
            wall_unless_start(task, step(task.target, direction));
        }
    }
    if (recipe.buried && rules.last_line == LastLine::kEndpoints) {
        wall_unless_start(task, task.target);
    }
    thin_out_paths(task, rules, random);
    return task;
}

inline std::string generate(const std::vector<std::string_view>& args, const InputRules& rules) {
    if (args.size() < 2) {
        throw UsageError{"expected a seed and a size"};
    }
    Random random(parse_number(args[0]));
    const int size = parse_clamped(args[1], 1, rules.max_side);
    Recipe recipe;
    recipe.rows = recipe.cols = size;
    if (args.size() == 2) {
        recipe = random_recipe(random, size);
    }
    for (std::size_t at = 2; at < args.size(); ++at) {
        apply_option(recipe, args[at], rules.max_side);
    }
    return format_task(make_task(recipe, rules, random), rules);
}

inline int run_generator(int argc, char** argv, const InputRules& rules) {
    try {
        return write_all(stdout, generate({argv + 1, argv + argc}, rules)) ? 0 : 1;
    } catch (const UsageError& error) {
        write_all(stderr, error.reason + "\nusage: generator SEED SIZE [SHAPE] [OPTION...]\n");
        return 2;
    }
}

}  // namespace maze
