// The reference solution. The answers of new tests come from it.
#include <cstdio>

int main() {
    int count = 0;
    std::scanf("%d", &count);
    int largest = 0;
    int best_position = 0;
    for (int position = 1; position <= count; ++position) {
        int number = 0;
        std::scanf("%d", &number);
        if (position == 1 || number > largest) {
            largest = number;
            best_position = position;
        }
    }
    std::printf("%d\n", best_position);
}
