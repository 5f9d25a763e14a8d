// Breadth-first search.
//
// A queue hands out the start, then all cells one step away, then all cells two steps away, and so
// on, so the target is first reached by a shortest route. A wall is never queued, so a target
// inside one needs no special case. O(R * C) time and memory.
#include <iostream>
#include <queue>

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
                // Marking a cell as it enters the queue keeps it from entering twice.
                visited[next.row][next.col] = true;
                steps_to[next.row][next.col] = steps_to[here.row][here.col] + 1;
                waiting.push(next);
            }
        }
    }
    return -1;
}

int main() {
    std::ios::sync_with_stdio(false);  // makes std::cin and std::cout much faster
    read_maze();
    Cell start{};
    Cell target{};
    std::cin >> start.row >> start.col >> target.row >> target.col;
    std::cout << min_steps(start, target) << '\n';
}
