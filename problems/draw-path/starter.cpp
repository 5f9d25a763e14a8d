// Starter for draw-path: the maze is read for you.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

int main(int argc, char* argv[]) {
    // TODO: check the arguments, and that the file can be opened.
    if (argc < 2) {
        return 1;
    }
    std::ifstream in(argv[1]);
    std::vector<std::string> maze;
    for (std::string line; in >> line;) {
        maze.push_back(line);
    }

    // TODO: draw the path, write the maze to the second file, and print the number of steps.
}
