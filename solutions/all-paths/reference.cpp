// Backtracking with pruning.
//
// Extend the path by one cell in every possible way, and undo each step afterwards. Left at that,
// the search would wander through a dead-end room along each of its countless routes. So before
// each step, a flood fill from the exit finds the cells that can still reach it, and only those are
// entered. Every call then leads to a path: O(R * C) time for each cell printed.
#include <iostream>
#include <string>
#include <vector>

struct Cell {
    int row;
    int col;

    bool operator==(const Cell&) const = default;
};

constexpr Cell kSteps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};  // down, right, up, left
constexpr int kMaxSide = 20;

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

bool on_path[kMaxSide][kMaxSide];
std::vector<Cell> path;
int paths_found = 0;

struct Region {
    bool contains[kMaxSide][kMaxSide] = {};
};

// Adds to the region all that can be reached from `here` without crossing the path.
void flood(Cell here, Region& region) {
    if (!is_open(here) || on_path[here.row][here.col] || region.contains[here.row][here.col]) {
        return;
    }
    region.contains[here.row][here.col] = true;
    for (const Cell step : kSteps) {
        flood({here.row + step.row, here.col + step.col}, region);
    }
}

void print_path() {
    for (const Cell cell : path) {
        std::cout << '(' << cell.row << ',' << cell.col << ")\n";
    }
    std::cout << std::string(31, '-') << '\n';
}

void explore(Cell here) {
    on_path[here.row][here.col] = true;
    path.push_back(here);
    const Cell exit{rows - 1, cols - 1};
    if (here == exit) {
        print_path();
        ++paths_found;
    } else {
        Region leads_to_exit;
        flood(exit, leads_to_exit);
        for (const Cell step : kSteps) {
            const Cell next{here.row + step.row, here.col + step.col};
            if (is_open(next) && leads_to_exit.contains[next.row][next.col]) {
                explore(next);
            }
        }
    }
    // Other paths may pass through this cell, so it must be freed again.
    path.pop_back();
    on_path[here.row][here.col] = false;
}

int main() {
    std::ios::sync_with_stdio(false);  // makes std::cin and std::cout much faster
    read_maze();
    explore({0, 0});
    if (paths_found == 0) {
        std::cout << "-1\n";
    }
}
