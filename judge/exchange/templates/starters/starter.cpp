#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);

    // TODO: read the input from std::cin, and print the answer to std::cout.
    return 0;
}
