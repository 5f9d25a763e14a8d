// Tests the column against the number of rows, which is right only in a square maze.
// judge-passes: sample
#include <iostream>
#include <stack>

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
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < rows &&
           !wall[cell.row][cell.col];
}

constexpr Cell kSteps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

bool visited[kMaxSide][kMaxSide];

void flood_from(Cell start) {
    std::stack<Cell> waiting;  // marked cells whose neighbours have not been looked at yet
    waiting.push(start);
    visited[start.row][start.col] = true;
    while (!waiting.empty()) {
        const Cell here = waiting.top();
        waiting.pop();
        for (const Cell step : kSteps) {
            const Cell next{here.row + step.row, here.col + step.col};
            if (is_open(next) && !visited[next.row][next.col]) {
                visited[next.row][next.col] = true;
                waiting.push(next);
            }
        }
    }
}

int main() {
    read_maze();
    Cell start{};
    Cell target{};
    std::cin >> start.row >> start.col >> target.row >> target.col;
    flood_from(start);
    std::cout << (visited[target.row][target.col] ? "YES" : "NO") << '\n';
}
