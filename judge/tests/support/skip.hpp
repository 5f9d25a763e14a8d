#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

// Skips a test that needs isolation which this machine lacks. CI sets the variable, since a skip
// there would leave the sandbox untested under a green mark.
#define SKIP_WITHOUT_ISOLATION(reason)                              \
    do {                                                            \
        if (std::getenv("JUDGE_TEST_STRICT") != nullptr) {          \
            FAIL() << (reason) << ", and JUDGE_TEST_STRICT is set"; \
        }                                                           \
        GTEST_SKIP() << (reason);                                   \
    } while (false)
