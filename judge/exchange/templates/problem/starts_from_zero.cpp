// A mistake that the tests must catch: it takes the largest number to be at least 0.
// Its folder declares its verdict, and the next line the groups that it passes.
// judge-passes: sample
#include <cstdio>

int main() {
    int largest = 0;
    int answer = 1;
    std::scanf("%*d");
    for (int position = 1, number = 0; std::scanf("%d", &number) == 1; ++position) {
        if (number >= largest) {
            largest = number;
            answer = position;
        }
    }
    std::printf("%d\n", answer);
}
