// Takes a maze of zeros and ones, and four more numbers.
#include <cstdio>

int main() {
    constexpr int kValid = 42;
    int rows = 0, cols = 0, number = 0, count = 0;
    if (std::scanf("%d %d", &rows, &cols) != 2) {
        return 1;
    }
    while (std::scanf("%d", &number) == 1) {
        if (++count <= rows * cols && number != 0 && number != 1) {
            return 1;
        }
    }
    return count == rows * cols + 4 ? kValid : 1;
}
