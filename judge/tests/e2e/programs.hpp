#pragma once

// Programs for the problem "sum": read two integers, print their sum. They are in C because it
// compiles in a small fraction of the time that C++ takes.

#include <string>

namespace judge::tests::programs {

// `body` is all of main(); `top` goes before it.
inline std::string c_main(const std::string& body, const std::string& top = "") {
    return "#define _GNU_SOURCE\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
           "#include <string.h>\n#include <unistd.h>\n" +
           top + "\nint main(int argc, char** argv) {\n(void)argc; (void)argv;\n" + body + "\n}\n";
}

// Reads `a` and `b`, runs `twist`, and prints a + b.
inline std::string sum_after(const std::string& twist, const std::string& top = "") {
    return c_main("long long a, b;\nif (scanf(\"%lld %lld\", &a, &b) != 2) return 1;\n" + twist +
                      "\nprintf(\"%lld\\n\", a + b);",
                  top);
}

inline const std::string kRight = sum_after("");
inline const std::string kOffByOne = sum_after("++a;");
// Passes all but the group `large`.
inline const std::string kOverflows = sum_after("a = (int)a;");
inline const std::string kCrashes = sum_after("*(volatile int*)0 = 1;");
inline const std::string kSpins = c_main("for (volatile unsigned i = 0;; ++i) {}");
inline const std::string kDoesNotCompile = "int main(void) {\n    return undeclared_total;\n}\n";
inline const std::string kRightInPython = "print(sum(map(int, input().split())))\n";

// Takes exactly one line: two integers with one space between them.
inline const std::string kValidator = c_main(R"(
    char line[100] = "", tidy[100];
    long long a = 0, b = 0;
    int count = fgets(line, sizeof line, stdin) ? sscanf(line, "%lld %lld", &a, &b) : 0;
    sprintf(tidy, "%lld %lld\n", a, b);
    if (count != 2 || strcmp(line, tidy)) return fputs("line 1: expected two integers", stderr), 43;
    if (getchar() != EOF) return fputs("line 2: expected the end of the file", stderr), 43;
    return 42;)");

// Goes by value, so it accepts "+5" for "5".
inline const std::string kChecker = c_main(R"(
    long long expected, given;
    char path[4200];
    if (fscanf(fopen(argv[2], "r"), "%lld", &expected) != 1) return 1;
    if (scanf("%lld", &given) == 1 && given == expected) return 42;
    sprintf(path, "%s/teammessage.txt", argv[3]);
    fputs("that is not the sum", fopen(path, "w"));
    return 43;)");

// Prints its seed and its size as the two integers.
inline const std::string kGenerator = c_main(R"(
    if (argc != 3) return fputs("usage: generator SEED SIZE", stderr), 2;
    printf("%s %s\n", argv[1], argv[2]);)");

}  // namespace judge::tests::programs
