// Reads "MEGABYTES BLANK" and prints that many MB of integers, ten to a line. If BLANK is 1,
// each line gets a blank at its end as well.
#include <stdio.h>
#include <stdlib.h>

enum { kMegabyte = 1000000, kPerLine = 10, kLongestNumber = 16 };

static char block[2 * kMegabyte];

int main(void) {
    int megabytes, blank;
    if (scanf("%d %d", &megabytes, &blank) != 2) {
        return 2;
    }
    // One block is printed again and again, so that the time goes into output and not into digits.
    int size = 0;
    unsigned state = 1;
    for (int lines = 0; size - lines * blank < kMegabyte; ++lines) {
        for (int column = 1; column <= kPerLine; ++column) {
            state = state * 1664525 + 1013904223;
            const char* after = column < kPerLine ? " " : blank ? " \n" : "\n";
            size += snprintf(block + size, kLongestNumber, "%u%s", state >> 12, after);
        }
    }
    while (megabytes-- > 0) {
        fwrite(block, 1, size, stdout);
    }
    return EXIT_SUCCESS;
}
