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
