// Included ahead of each of the instructor's files in a doctest lab.

#include <doctest/doctest.h>

// The adapter has it, so a file that asks for it gets no second one.
#define DOCTEST_LIBRARY_IMPLEMENTATION
