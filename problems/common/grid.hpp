// Cells, steps and the maze itself.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace maze {

struct Cell {
    int row = 0;
    int col = 0;

    bool operator==(const Cell&) const = default;
};

using Path = std::vector<Cell>;

inline constexpr std::string_view kDirections = "DRUL";

inline bool is_direction_order(std::string_view letters) {
    for (const char direction : kDirections) {
        if (letters.find(direction) == letters.npos) {
            return false;
        }
    }
    return letters.size() == kDirections.size();
}

inline Cell step(Cell from, char direction) {
    switch (direction) {
        case 'D':
            return {from.row + 1, from.col};
        case 'R':
            return {from.row, from.col + 1};
        case 'U':
            return {from.row - 1, from.col};
        default:
            return {from.row, from.col - 1};
    }
}

// The letter of the step between two cells, or '\0' if they are not neighbours.
inline char direction_between(Cell from, Cell to) {
    for (const char direction : kDirections) {
        if (step(from, direction) == to) {
            return direction;
        }
    }
    return '\0';
}

inline std::string to_text(Cell cell) {
    return "(" + std::to_string(cell.row) + "," + std::to_string(cell.col) + ")";
}

class Grid {
public:
    Grid() = default;
    Grid(int rows, int cols, bool all_walls = false)
        : rows_(rows), cols_(cols), walls_(size(), static_cast<char>(all_walls)) {}

    int rows() const { return rows_; }
    int cols() const { return cols_; }
    std::size_t size() const {
        return static_cast<std::size_t>(rows_) * static_cast<std::size_t>(cols_);
    }
    Cell last_cell() const { return {rows_ - 1, cols_ - 1}; }

    // Row-major position, for tables that hold a value per cell.
    std::size_t index(Cell cell) const {
        const int position = cell.row * cols_ + cell.col;
        return static_cast<std::size_t>(position);
    }

    bool contains(Cell cell) const {
        return cell.row >= 0 && cell.row < rows_ && cell.col >= 0 && cell.col < cols_;
    }
    bool is_open(Cell cell) const { return contains(cell) && walls_[index(cell)] == 0; }
    bool is_wall(Cell cell) const { return contains(cell) && walls_[index(cell)] != 0; }

    void set_wall(Cell cell, bool wall = true) { walls_[index(cell)] = static_cast<char>(wall); }
    void set_open(Cell cell) { set_wall(cell, false); }

private:
    int rows_ = 0;
    int cols_ = 0;
    std::vector<char> walls_;
};

}  // namespace maze
