// Recursion with a stack of cells, in which visited cells stay marked. A second stack turns the
// path round for printing.
#include <iostream>
#include <stack>
#include <string>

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

// The bounds come first: outside them there is no cell to look at.
bool is_open(Cell cell) {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols &&
           !wall[cell.row][cell.col];
}

std::string order;
bool visited[kMaxSide][kMaxSide];
std::stack<Cell> path;  // from the entrance to the cell being explored

Cell step_from(Cell cell, char direction) {
    switch (direction) {
        case 'D':
            return {cell.row + 1, cell.col};
        case 'R':
            return {cell.row, cell.col + 1};
        case 'U':
            return {cell.row - 1, cell.col};
        default:
            return {cell.row, cell.col - 1};
    }
}

// Returns whether the exit was found. If so, `path` leads to it.
bool explore(Cell here) {
    visited[here.row][here.col] = true;
    path.push(here);
    const Cell exit{rows - 1, cols - 1};
    if (here == exit) {
        return true;
    }
    for (const char direction : order) {
        const Cell next = step_from(here, direction);
        if (is_open(next) && !visited[next.row][next.col] && explore(next)) {
            return true;
        }
    }
    path.pop();
    return false;
}

int main() {
    read_maze();
    std::cin >> order;
    if (!explore({0, 0})) {
        std::cout << "-1\n";
    }
    std::stack<Cell> reversed;
    for (; !path.empty(); path.pop()) {
        reversed.push(path.top());
    }
    for (; !reversed.empty(); reversed.pop()) {
        const Cell cell = reversed.top();
        std::cout << '(' << cell.row << ',' << cell.col << ')' << std::endl;
    }
}
