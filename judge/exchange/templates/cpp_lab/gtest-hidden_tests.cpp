// Hidden tests have a file of their own, which no student gets.
#include <gtest/gtest.h>

#include "stack.h"

TEST(ManyItems, ComeBackInReverse) {
    Stack stack;
    for (int value = 0; value < 1000; ++value) {
        stack.push(value);
    }
    for (int value = 999; value >= 0; --value) {
        ASSERT_EQ(stack.pop(), value);
    }
    EXPECT_TRUE(stack.empty());
}
