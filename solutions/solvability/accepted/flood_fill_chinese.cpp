// A recursive flood fill that answers in Chinese.
#include <iostream>

struct Cell {
    int row;
    int col;

    bool operator==(const Cell&) const = default;
};

constexpr Cell kSteps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};  // down, right, up, left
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

bool visited[kMaxSide][kMaxSide];

void flood(Cell here) {
    visited[here.row][here.col] = true;
    for (const Cell step : kSteps) {
        const Cell next{here.row + step.row, here.col + step.col};
        if (is_open(next) && !visited[next.row][next.col]) {
            flood(next);
        }
    }
}

int main() {
    read_maze();
    Cell start{};
    Cell target{};
    std::cin >> start.row >> start.col >> target.row >> target.col;
    flood(start);
    std::cout << (visited[target.row][target.col] ? "迷宫有解" : "迷宫无解") << std::endl;
}
