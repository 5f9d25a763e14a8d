// Hidden tests have a file of their own, which no student gets.
#include <@HEADER@>

#include "stack.h"

TEST_CASE("many items come back in reverse") {
    Stack stack;
    for (int value = 0; value < 1000; ++value) {
        stack.push(value);
    }
    for (int value = 999; value >= 0; --value) {
        REQUIRE(stack.pop() == value);
    }
    CHECK(stack.empty());
}
