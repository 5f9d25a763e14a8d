// Tests a cell only after entering it, and tests for the target first, so it reaches a target that
// is a wall.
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

struct Entry {
    Cell cell;
    int steps;
};

bool visited[kMaxSide][kMaxSide];

int min_steps(Cell start, Cell target) {
    std::queue<Entry> waiting;
    for (waiting.push({start, 0}); !waiting.empty(); waiting.pop()) {
        const auto [here, steps] = waiting.front();
        if (here == target) {
            return steps;
        }
        if (!is_open(here) || visited[here.row][here.col]) {
            continue;
        }
        visited[here.row][here.col] = true;
        for (const Cell step : kSteps) {
            const Cell next{here.row + step.row, here.col + step.col};
            waiting.push({next, steps + 1});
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
