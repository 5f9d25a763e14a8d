// Included ahead of each of the instructor's files in a GoogleTest lab.

#include <gtest/gtest.h>
