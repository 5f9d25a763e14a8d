// Prints the length of the first path that depth-first search finds, trying right first. That path
// need not be a shortest one.
#include <iostream>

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

constexpr Cell kSteps[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};  // right, down, left, up

bool visited[kMaxSide][kMaxSide];
int best = -1;

void explore(Cell here, Cell target, int steps) {
    if (here == target) {
        best = steps;
        return;
    }
    visited[here.row][here.col] = true;
    for (const Cell step : kSteps) {
        const Cell next{here.row + step.row, here.col + step.col};
        if (best == -1 && is_open(next) && !visited[next.row][next.col]) {
            explore(next, target, steps + 1);
        }
    }
}

int main() {
    read_maze();
    Cell start{};
    Cell target{};
    std::cin >> start.row >> start.col >> target.row >> target.col;
    explore(start, target, 0);
    std::cout << best << '\n';
}
