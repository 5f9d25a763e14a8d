// `judge test add` records what this prints, returns and writes.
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
        ++count;
        to << count << ' ' << line << '\n';
    }
    std::cout << count << '\n';
}
