#include <iostream>

int main(int argc, char* argv[]) {
    // TODO: replace this loop, which shows the arguments. argv[0] is the program's own name.
    for (int i = 1; i < argc; ++i) {
        std::cout << argv[i] << '\n';
    }
    return 0;  // the exit status
}
