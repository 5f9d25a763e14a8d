// Included ahead of each of the instructor's files in a GoogleTest lab.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
