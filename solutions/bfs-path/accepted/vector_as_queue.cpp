// A vector serves as the queue. Nothing leaves it, so each entry can hold its parent's index, and
// recursion prints the path entrance first.
#include <iostream>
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
    std::size_t parent;  // an index into `entries`
};

bool visited[kMaxSide][kMaxSide];
std::vector<Entry> entries;

void print_path(std::size_t index) {
    if (index != 0) {
        print_path(entries[index].parent);
    }
    const Cell cell = entries[index].cell;
    std::cout << '(' << cell.row << ',' << cell.col << ')' << std::endl;
}

int main() {
    read_maze();
    const Cell exit{rows - 1, cols - 1};
    entries.push_back({{0, 0}, 0});
    visited[0][0] = true;
    for (std::size_t head = 0; head < entries.size(); ++head) {
        const Cell here = entries[head].cell;
        if (here == exit) {
            print_path(head);
            return 0;
        }
        for (const Cell step : kSteps) {
            const Cell next{here.row + step.row, here.col + step.col};
            if (is_open(next) && !visited[next.row][next.col]) {
                visited[next.row][next.col] = true;
                entries.push_back({next, head});
            }
        }
    }
    std::cout << -1 << std::endl;
}
