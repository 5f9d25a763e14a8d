// Built with a C++ program whose prompts are not judged. What it prints then leaves at once, so the
// judge sees which part came before a read.

#include <cstdio>
#include <iostream>

namespace {

// Before the constructors of the program's own globals, which may print too.
__attribute__((constructor(1000))) void print_at_once() {
    const std::ios_base::Init streams;
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::cout << std::unitbuf;
}

}  // namespace
