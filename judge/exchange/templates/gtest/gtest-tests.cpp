// Each TEST is one of the problem's tests, and each suite one of its groups.
#include <gtest/gtest.h>

#include "stack.h"

TEST(Basics, StartsEmpty) {
    EXPECT_TRUE(Stack().empty());
}

TEST(Basics, GivesBackTheLastFirst) {
    Stack stack;
    stack.push(1);
    stack.push(2);
    EXPECT_EQ(stack.pop(), 2);
    EXPECT_FALSE(stack.empty());
}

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
