#include <stdio.h>

int main(int argc, char* argv[]) {
    // TODO: replace this loop, which shows the arguments. argv[0] is the program's own name.
    for (int i = 1; i < argc; ++i) {
        printf("%s\n", argv[i]);
    }
    return 0;  // the exit status
}
