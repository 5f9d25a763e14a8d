// Starter for bfs-path: the input is read for you.
#include <stdio.h>

enum { kMaxSide = 1000 };

int rows;
int cols;
int wall[kMaxSide][kMaxSide];  // 1 for a wall, 0 for an open cell

int main(void) {
    if (scanf("%d %d", &rows, &cols) != 2) {
        return 1;
    }
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            if (scanf("%d", &wall[row][col]) != 1) {
                return 1;
            }
        }
    }

    // TODO: print a shortest path from (0,0) to (rows-1,cols-1), or -1.
    return 0;
}
