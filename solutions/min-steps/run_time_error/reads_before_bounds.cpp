// Reads a neighbour before testing that it is inside the maze. With at() that throws; with [] it
// would be undefined behaviour, which may crash or give a wrong answer.
#include <iostream>
#include <queue>
#include <vector>

struct Cell {
    int row;
    int col;

    bool operator==(const Cell&) const = default;
};

constexpr Cell kSteps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};  // down, right, up, left
constexpr int kMaxSide = 1000;

int rows;
int cols;
std::vector<std::vector<int>> wall;

void read_maze() {
    std::cin >> rows >> cols;
    wall.assign(rows, std::vector<int>(cols));
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            std::cin >> wall[row][col];
        }
    }
}

bool is_open(Cell cell) {
    return wall.at(cell.row).at(cell.col) == 0 && cell.row >= 0 && cell.row < rows &&
           cell.col >= 0 && cell.col < cols;
}

bool visited[kMaxSide][kMaxSide];
int steps_to[kMaxSide][kMaxSide];  // for visited cells, the distance from the start

int min_steps(Cell start, Cell target) {
    std::queue<Cell> waiting;
    waiting.push(start);
    visited[start.row][start.col] = true;
    while (!waiting.empty()) {
        const Cell here = waiting.front();
        waiting.pop();
        if (here == target) {
            return steps_to[here.row][here.col];
        }
        for (const Cell step : kSteps) {
            const Cell next{here.row + step.row, here.col + step.col};
            if (is_open(next) && !visited[next.row][next.col]) {
                visited[next.row][next.col] = true;
                steps_to[next.row][next.col] = steps_to[here.row][here.col] + 1;
                waiting.push(next);
            }
        }
    }
    return -1;
}

int main() {
    read_maze();
    Cell start{};
    Cell target{};
    std::cin >> start.row >> start.col >> target.row >> target.col;
    std::cout << min_steps(start, target) << '\n';
}
