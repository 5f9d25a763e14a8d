// Starter for dfs-path: the input is read for you.
#include <iostream>
#include <string>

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
    std::string order;  // such as "DRUL": down, right, up, left
    std::cin >> order;

    // TODO: print the path that depth-first search finds in the given order, or -1.
}
