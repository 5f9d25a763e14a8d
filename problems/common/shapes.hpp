// The kinds of maze that generators draw. Each works at any size, down to 1 x 1.
#pragma once

#include <string>
#include <string_view>

#include "grid.hpp"
#include "random.hpp"

namespace maze {

struct Canvas {
    int rows;
    int cols;
    int wall_percent;
    Random& random;
};

template <typename IsWall>
Grid paint(const Canvas& canvas, IsWall is_wall) {
    Grid grid(canvas.rows, canvas.cols);
    for (int row = 0; row < canvas.rows; ++row) {
        for (int col = 0; col < canvas.cols; ++col) {
            grid.set_wall({row, col}, is_wall(row, col));
        }
    }
    return grid;
}

inline Grid open_room(const Canvas& canvas) {
    return {canvas.rows, canvas.cols};
}

// Near 41 % walls, the percolation threshold, paths are at their most winding.
inline Grid random_walls(const Canvas& canvas) {
    return paint(canvas, [&](int, int) { return canvas.random.chance(canvas.wall_percent); });
}

// One corridor that sweeps right and left.
inline Grid serpentine(const Canvas& canvas) {
    return paint(canvas, [&](int row, int col) {
        const int gap = row % 4 == 1 ? canvas.cols - 1 : 0;
        return row % 2 == 1 && col != gap;
    });
}

// Long dead ends that hang from the top row.
inline Grid comb(const Canvas& canvas) {
    return paint(canvas, [](int row, int col) { return row > 0 && col % 2 == 1; });
}

// A corridor along the top and the right side, and a big dead-end room with one door.
inline Grid pocket(const Canvas& canvas) {
    return paint(canvas, [&](int row, int col) {
        const bool in_corridor = row == 0 || col == canvas.cols - 1;
        return !in_corridor && ((row == 1 && col > 0) || col == canvas.cols - 2);
    });
}

// Like a pocket, but the corridor starts as a ladder of two rows, which has many paths.
inline Grid ladder(const Canvas& canvas) {
    constexpr int kRungs = 11;
    return paint(canvas, [&](int row, int col) {
        const bool in_corridor = row == 0 || col == canvas.cols - 1 || (row == 1 && col < kRungs);
        return !in_corridor && (row == 1 || (row == 2 && col > 0) || col == canvas.cols - 2);
    });
}

// One corridor that winds from the top left corner to the middle.
inline Grid spiral(const Canvas& canvas) {
    Grid grid(canvas.rows, canvas.cols, true);
    Cell here;
    grid.set_open(here);
    for (std::size_t turn = 0;; ++turn) {
        const char direction = "RDLU"[turn % 4];
        int length = 0;
        for (Cell next = step(here, direction);
             grid.is_wall(next) && !grid.is_open(step(next, direction));
             next = step(here, direction)) {
            here = next;
            grid.set_open(here);
            ++length;
        }
        if (length < 2 && turn > 0) {  // another turn would touch the previous lap
            return grid;
        }
    }
}

// A labyrinth with exactly one path between any two cells.
inline Grid tree(const Canvas& canvas) {
    Grid grid(canvas.rows, canvas.cols, true);
    Path trail{Cell{}};
    grid.set_open(trail.back());
    std::string directions(kDirections);
    while (!trail.empty()) {
        const Cell here = trail.back();
        canvas.random.shuffle(directions);
        for (const char direction : directions) {
            const Cell door = step(here, direction);
            const Cell room = step(door, direction);
            if (grid.is_wall(room)) {
                grid.set_open(door);
                grid.set_open(room);
                trail.push_back(room);
                break;
            }
        }
        if (trail.back() == here) {
            trail.pop_back();
        }
    }
    // Rooms have even coordinates, so the last corner may touch none of them.
    if (canvas.rows % 2 == 0 && canvas.cols % 2 == 0) {
        grid.set_open(step(grid.last_cell(), 'L'));
    }
    return grid;
}

// A labyrinth with some walls knocked out, so that there are loops.
inline Grid loops(const Canvas& canvas) {
    constexpr int kHolePercent = 10;
    const Grid labyrinth = tree(canvas);
    return paint(canvas, [&](int row, int col) {
        return labyrinth.is_wall({row, col}) && !canvas.random.chance(kHolePercent);
    });
}

struct Shape {
    std::string_view name;
    Grid (*draw)(const Canvas&);
};

inline constexpr Shape kRandomShape{"random", random_walls};
inline constexpr Shape kShapes[] = {
    kRandomShape,       {"open", open_room}, {"serpentine", serpentine},
    {"comb", comb},     {"pocket", pocket},  {"ladder", ladder},
    {"spiral", spiral}, {"tree", tree},      {"loops", loops},
};

}  // namespace maze
