#include <fstream>
#include <iostream>
#include <string>

int main(int argc, char* argv[]) {
    if (argc != 3) {
        std::cout << "Usage: ./@ID@ FROM TO\n";
        return 1;
    }
    std::ifstream from(argv[1]);
    std::ofstream to(argv[2]);

    // TODO: copy the lines with their numbers, and print how many there were.
}
