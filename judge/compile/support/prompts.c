// Built with a C program whose prompts are not judged. What it prints then leaves at once, so the
// judge sees which part came before a read.

#include <stdio.h>

__attribute__((constructor)) static void print_at_once(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
}
