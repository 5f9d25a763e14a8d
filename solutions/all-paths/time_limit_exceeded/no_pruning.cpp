// Backtracking with the path passed by value and no pruning: it tries every route through a dead-
// end room, though none reaches the exit.
// judge-passes: sample small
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

bool visited[kMaxSide][kMaxSide];
int paths_found = 0;

void explore(Cell here, std::vector<Cell> path) {
    path.push_back(here);
    if (here == Cell{rows - 1, cols - 1}) {
        for (const Cell cell : path) {
            std::cout << '(' << cell.row << ',' << cell.col << ")\n";
        }
        std::cout << std::string(31, '-') << '\n';
        ++paths_found;
        return;
    }
    visited[here.row][here.col] = true;
    for (const Cell step : kSteps) {
        const Cell next{here.row + step.row, here.col + step.col};
        if (is_open(next) && !visited[next.row][next.col]) {
            explore(next, path);
        }
    }
    visited[here.row][here.col] = false;
}

int main() {
    read_maze();
    explore({0, 0}, {});
    if (paths_found == 0) {
        std::cout << "-1\n";
    }
}
