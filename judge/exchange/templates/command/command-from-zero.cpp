// It numbers the lines from 0.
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
    int count = 0;
    for (std::string line; std::getline(from, line);) {
        to << count << ' ' << line << '\n';
        ++count;
    }
    std::cout << count << '\n';
}
