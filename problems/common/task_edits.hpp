// Making one task out of another.
#pragma once

#include <algorithm>
#include <vector>

#include "task.hpp"

namespace maze {

// Which rows, or which columns, stay. By default, all.
struct Cut {
    int begin = 0;
    int end = 0;
    bool keeps_inside = false;

    static Cut keep(int begin, int end) { return {begin, end, true}; }
    static Cut drop(int begin, int end) { return {begin, end, false}; }

    bool keeps(int line) const { return (line >= begin && line < end) == keeps_inside; }
    int kept_before(int line) const {
        const int inside = std::clamp(line, begin, end) - begin;
        return keeps_inside ? inside : line - inside;
    }
};

// A start or a target that is cut away moves to the next cell that stays, and stays open or walled.
inline Task cut_down(const Task& task, Cut rows, Cut cols) {
    const Grid& old = task.grid;
    Grid grid(rows.kept_before(old.rows()), cols.kept_before(old.cols()));
    const auto moved = [&](Cell cell) {
        return Cell{std::min(rows.kept_before(cell.row), grid.rows() - 1),
                    std::min(cols.kept_before(cell.col), grid.cols() - 1)};
    };
    for (int row = 0; row < old.rows(); ++row) {
        for (int col = 0; rows.keeps(row) && col < old.cols(); ++col) {
            if (cols.keeps(col) && old.is_wall({row, col})) {
                grid.set_wall(moved({row, col}));
            }
        }
    }
    grid.set_wall(moved(task.target), old.is_wall(task.target));
    grid.set_open(moved(task.start));
    return {grid, moved(task.start), moved(task.target), task.order};
}

inline std::vector<Cell> walls_of(const Grid& grid) {
    std::vector<Cell> walls;
    for (int row = 0; row < grid.rows(); ++row) {
        for (int col = 0; col < grid.cols(); ++col) {
            if (grid.is_wall({row, col})) {
                walls.push_back({row, col});
            }
        }
    }
    return walls;
}

}  // namespace maze
