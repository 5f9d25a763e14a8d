// Optional. Keeps tests that break the statement's promises out of the problem.
//
//     validator < input
//
// Exit status 42 means valid. Any other refuses the input, with what was printed as the reason.
#include <cctype>
#include <cstdio>
#include <cstdlib>

// Start with "line N", and the judge points to that line of the file. A second line that starts
// with "zh: " is the reason in Chinese.
[[noreturn]] void refuse(const char* reason) {
    std::puts(reason);
    std::exit(43);
}

// Reads an integer and the one character after it. It is strict, since solutions rely on it.
int read_integer(int least, int most, char after, const char* complaint) {
    const int first = std::ungetc(std::getchar(), stdin);
    long long value = 0;
    if ((first != '-' && std::isdigit(first) == 0) || std::scanf("%18lld", &value) != 1 ||
        value < least || value > most || std::getchar() != after) {
        refuse(complaint);
    }
    return static_cast<int>(value);
}

int main() {
    const int count = read_integer(1, 100000, '\n', "line 1: expected n, from 1 to 100000");
    for (int position = 1; position <= count; ++position) {
        read_integer(-1000000, 1000000, position < count ? ' ' : '\n',
                     "line 2: expected n integers, from -1000000 to 1000000");
    }
    if (std::getchar() != EOF) {
        refuse("line 3: expected the end of the input");
    }
    return 42;
}
