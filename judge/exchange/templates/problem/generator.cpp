// Optional. Makes big tests for `judge test generate`, and small inputs in the search for a
// counterexample.
//
//     generator SEED SIZE [ARGS...] > input
//
// The same arguments must give the same input everywhere, and any SIZE must give a valid one.
#include <cstdio>
#include <cstdlib>

// rand() and the distributions of <random> differ between systems. This does not.
int random_below(int bound, unsigned long long& state) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return static_cast<int>((state >> 33) % bound);
}

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: generator SEED SIZE\n", stderr);
        return 2;
    }
    unsigned long long state = std::strtoull(argv[1], nullptr, 10);
    const long size = std::strtol(argv[2], nullptr, 10);
    const int count = size < 1 ? 1 : size > 100000 ? 100000 : static_cast<int>(size);
    // Short lists get small numbers, which are easy to read and often equal.
    const int most = count <= 20 ? 9 : 1000000;
    std::printf("%d\n", count);
    for (int position = 1; position <= count; ++position) {
        const int number = random_below(2 * most + 1, state) - most;
        std::printf("%d%c", number, position < count ? ' ' : '\n');
    }
}
