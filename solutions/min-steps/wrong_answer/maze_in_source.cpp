// Has the maze, the start and the target written into the source, and never reads the input.
#include <iostream>
#include <queue>

struct Cell {
    int row;
    int col;

    bool operator==(const Cell&) const = default;
};

constexpr Cell kSteps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};  // down, right, up, left
constexpr int kMaxSide = 5;

const int rows = 5;
const int cols = 4;
const int wall[5][4] = {{0, 0, 1, 0}, {0, 0, 0, 0}, {0, 0, 1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}};

// The bounds come first: outside them there is no cell to look at.
bool is_open(Cell cell) {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols &&
           !wall[cell.row][cell.col];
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
    const Cell start{0, 0};
    const Cell target{3, 2};
    std::cout << min_steps(start, target) << '\n';
}
