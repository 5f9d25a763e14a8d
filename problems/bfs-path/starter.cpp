// Starter for bfs-path: the input is read for you.
#include <iostream>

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

    // TODO: print a shortest path from (0,0) to (rows-1,cols-1), or -1.
}
