// Each TEST_CASE is one of the problem's tests, and each file one of its groups.
#include <@HEADER@>

#include "stack.h"

TEST_CASE("starts empty") {
    CHECK(Stack().empty());
}

TEST_CASE("gives back the last first") {
    Stack stack;
    stack.push(1);
    stack.push(2);
    CHECK(stack.pop() == 2);
    CHECK_FALSE(stack.empty());
}
