// Optional. Turns an input that a solution fails on into one small enough to trace by hand.
//
//     shrinker K < input
//
// Prints the Kth simpler input, counting from 0, or nothing past the last. The judge keeps the
// first that still fails, and starts again. Each must be strictly simpler, so that this ends.
#include <cstdio>
#include <cstdlib>
#include <vector>

// The boldest changes come first: drop a half, a quarter, ... one number; then halve one number.
bool simplify(std::vector<int>& numbers, long wanted) {
    const long count = static_cast<long>(numbers.size());
    for (long width = count / 2; width > 0; width /= 2) {
        for (long first = 0; first + width <= count; first += width) {
            if (wanted-- == 0) {
                numbers.erase(numbers.begin() + first, numbers.begin() + first + width);
                return true;
            }
        }
    }
    for (int& number : numbers) {
        if (number != 0 && wanted-- == 0) {
            number /= 2;
            return true;
        }
    }
    return false;
}

int main(int argc, char** argv) {
    if (argc != 2 || std::scanf("%*d") == EOF) {
        return 2;
    }
    std::vector<int> numbers;
    for (int number = 0; std::scanf("%d", &number) == 1;) {
        numbers.push_back(number);
    }
    if (simplify(numbers, std::strtol(argv[1], nullptr, 10))) {
        std::printf("%zu", numbers.size());
        char before = '\n';
        for (const int number : numbers) {
            std::printf("%c%d", before, number);
            before = ' ';
        }
        std::puts("");
    }
}
