// Reads a test, calls the student's method and prints the result.
#include <iostream>
#include <vector>

#include "solution.cpp"

int main() {
    std::ios::sync_with_stdio(false);
    size_t rows = 0;
    size_t cols = 0;
    std::cin >> rows >> cols;
    std::vector<std::vector<int>> maze(rows, std::vector<int>(cols));
    for (std::vector<int>& row : maze) {
        for (int& cell : row) {
            std::cin >> cell;
        }
    }
    int start_i = 0;
    int start_j = 0;
    int end_i = 0;
    int end_j = 0;
    std::cin >> start_i >> start_j >> end_i >> end_j;
    Solution solution;
    const int steps = solution.getShortpath(maze, start_i, start_j, end_i, end_j);
    std::cout << steps << '\n';
}
