// Starter for draw-path: the maze is read for you.
#include <stdio.h>

enum { kMaxSide = 100 };

int rows;
char maze[kMaxSide][kMaxSide + 1];

int main(int argc, char* argv[]) {
    // TODO: check the arguments, and that the file can be opened.
    if (argc < 2) {
        return 1;
    }
    FILE* in = fopen(argv[1], "r");
    while (rows < kMaxSide && fscanf(in, "%100s", maze[rows]) == 1) {
        ++rows;
    }
    fclose(in);

    // TODO: draw the path, write the maze to the second file, and print the number of steps.
    return 0;
}
