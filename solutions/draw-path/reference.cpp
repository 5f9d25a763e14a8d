// Breadth-first search, between two files.
//
// Each cell remembers where it was first reached from. Those links lead from the exit back to the
// start along the shortest path, and the stars are drawn on the way.
#include <fstream>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Cell {
    int row;
    int col;

    bool operator==(const Cell&) const = default;
};

constexpr Cell kSteps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};  // down, right, up, left
constexpr int kMaxSide = 100;

std::vector<std::string> maze;
int rows;
int cols;
bool visited[kMaxSide][kMaxSide];
Cell parent[kMaxSide][kMaxSide];  // the cell from which each visited cell was first reached

Cell find_letter(char letter) {
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            if (maze[row][col] == letter) {
                return {row, col};
            }
        }
    }
    return {0, 0};
}

// The bounds come first: outside them there is no cell to look at.
bool is_open(Cell cell) {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols &&
           maze[cell.row][cell.col] != '#';
}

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
                visited[next.row][next.col] = true;
                parent[next.row][next.col] = here;
                waiting.push(next);
            }
        }
    }
}

// Returns the number of steps. S and E keep their letters.
int draw_path(Cell start, Cell exit) {
    int steps = 1;
    for (Cell cell = parent[exit.row][exit.col]; cell != start; cell = parent[cell.row][cell.col]) {
        maze[cell.row][cell.col] = '*';
        ++steps;
    }
    return steps;
}

int main(int argc, char* argv[]) {
    // argv[0] is the program's own name, so two arguments make three.
    if (argc != 3) {
        std::cout << "Usage: draw-path MAZE OUT\n";
        return 1;
    }
    std::ifstream in(argv[1]);
    if (!in) {
        std::cout << "Cannot open " << argv[1] << '\n';
        return 1;
    }
    for (std::string line; in >> line;) {
        maze.push_back(line);
    }
    if (maze.empty()) {  // then there is no maze[0] to measure
        std::cout << "No path\n";
        return 2;
    }
    rows = static_cast<int>(maze.size());
    cols = static_cast<int>(maze[0].size());

    const Cell start = find_letter('S');
    const Cell exit = find_letter('E');
    search_from(start);
    if (!visited[exit.row][exit.col]) {
        std::cout << "No path\n";
        return 2;
    }
    std::cout << draw_path(start, exit) << '\n';

    std::ofstream out(argv[2]);
    for (const std::string& line : maze) {
        out << line << '\n';
    }
    return 0;
}
