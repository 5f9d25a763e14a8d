// Depth-first search.
//
// From each cell, take the first direction in the given order that leads somewhere new, and come
// back to try the next only if that fails. Every cell is entered at most once: O(R * C) time. The
// recursion can be a million calls deep, which the judge allows; to run it yourself on a big maze,
// raise the stack limit first (ulimit -s 262144).
#include <iostream>
#include <string>
#include <vector>

struct Cell {
    int row;
    int col;

    bool operator==(const Cell&) const = default;
};

constexpr int kMaxSide = 1000;

int rows;
int cols;
bool wall[kMaxSide][kMaxSide];

void read_maze() {
    std::cin >> rows >> cols;
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            std::cin >> wall[row][col];
        }
    }
}

// The bounds come first: outside them there is no cell to look at.
bool is_open(Cell cell) {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols &&
           !wall[cell.row][cell.col];
}

std::string order;
bool visited[kMaxSide][kMaxSide];
std::vector<Cell> path;  // from the entrance to the cell being explored

Cell step_from(Cell cell, char direction) {
    switch (direction) {
        case 'D':
            return {cell.row + 1, cell.col};
        case 'R':
            return {cell.row, cell.col + 1};
        case 'U':
            return {cell.row - 1, cell.col};
        default:
            return {cell.row, cell.col - 1};
    }
}

// Returns whether the exit was found. If so, `path` leads to it.
bool explore(Cell here) {
    visited[here.row][here.col] = true;
    path.push_back(here);
    if (here == Cell{rows - 1, cols - 1}) {
        return true;
    }
    for (const char direction : order) {
        const Cell next = step_from(here, direction);
        if (is_open(next) && !visited[next.row][next.col] && explore(next)) {
            return true;
        }
    }
    // The cell leaves the path but stays marked: a second visit would fail just as this one did.
    path.pop_back();
    return false;
}

int main() {
    std::ios::sync_with_stdio(false);  // makes std::cin and std::cout much faster
    read_maze();
    std::cin >> order;
    if (!explore({0, 0})) {
        std::cout << "-1\n";
    }
    for (const Cell cell : path) {
        std::cout << '(' << cell.row << ',' << cell.col << ")\n";
    }
}
