// A recursive flood fill that marks a cell by turning it into a wall.
#include <stdio.h>

enum { kMaxSide = 1000 };

int rows;
int cols;
int wall[kMaxSide][kMaxSide];  // 1 for a wall, 0 for an open cell

int reaches(int row, int col, int target_row, int target_col) {
    if (row < 0 || row >= rows || col < 0 || col >= cols || wall[row][col]) {
        return 0;
    }
    wall[row][col] = 1;
    return (row == target_row && col == target_col) ||
           reaches(row + 1, col, target_row, target_col) ||
           reaches(row, col + 1, target_row, target_col) ||
           reaches(row - 1, col, target_row, target_col) ||
           reaches(row, col - 1, target_row, target_col);
}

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
    int start_row, start_col, target_row, target_col;
    if (scanf("%d %d %d %d", &start_row, &start_col, &target_row, &target_col) != 4) {
        return 1;
    }
    puts(reaches(start_row, start_col, target_row, target_col) ? "yes" : "no");
    return 0;
}
