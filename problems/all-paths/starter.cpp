// Starter for all-paths: the input is read for you.
#include <iostream>

constexpr int kMaxSide = 20;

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

    // TODO: print every path, each followed by a line of dashes, or -1.
}
