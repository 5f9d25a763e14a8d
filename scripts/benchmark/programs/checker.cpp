// Accepts an output whose first integer is the answer's.
#include <fstream>
#include <iostream>

int main(int argc, char** argv) {
    long long expected = 0;
    long long given = 0;
    if (argc < 3 || !(std::ifstream(argv[2]) >> expected)) {
        return 1;
    }
    return std::cin >> given && given == expected ? 42 : 43;
}
