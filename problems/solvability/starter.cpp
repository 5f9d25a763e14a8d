// Starter for solvability: the input is read for you.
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

int main() {
    read_maze();
    Cell start{};
    Cell target{};
    std::cin >> start.row >> start.col >> target.row >> target.col;

    // TODO: print YES if the target can be reached from the start, and NO if not.
}
