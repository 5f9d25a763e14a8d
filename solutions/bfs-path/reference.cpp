// Breadth-first search.
//
// A queue hands out cells in the order of their distance from the entrance, so the first way found
// to a cell is a shortest one. Each cell remembers where it was reached from, and those links give
// the path. Every cell is queued at most once: O(R * C) time and memory.
#include <iostream>
#include <queue>
#include <stack>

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
Cell parent[kMaxSide][kMaxSide];  // the cell from which each visited cell was first reached

void search_from(Cell start) {
    std::queue<Cell> waiting;
    waiting.push(start);
    visited[start.row][start.col] = true;
    while (!waiting.empty()) {
        const Cell here = waiting.front();
        waiting.pop();
        for (const Cell step : kSteps) {
            const Cell next{here.row + step.row, here.col + step.col};
            if (is_open(next) && !visited[next.row][next.col]) {
                // Marking a cell as it enters the queue keeps it from entering twice.
                visited[next.row][next.col] = true;
                parent[next.row][next.col] = here;
                waiting.push(next);
            }
        }
    }
}

int main() {
    std::ios::sync_with_stdio(false);  // makes std::cin and std::cout much faster
    read_maze();
    const Cell entrance{0, 0};
    const Cell exit{rows - 1, cols - 1};
    search_from(entrance);
    if (!visited[exit.row][exit.col]) {
        std::cout << "-1\n";
        return 0;
    }

    // The parents lead from the exit back to the entrance; a stack turns them round.
    std::stack<Cell> path;
    path.push(exit);
    while (path.top() != entrance) {
        path.push(parent[path.top().row][path.top().col]);
    }
    for (; !path.empty(); path.pop()) {
        const Cell cell = path.top();
        std::cout << '(' << cell.row << ',' << cell.col << ")\n";
    }
}
