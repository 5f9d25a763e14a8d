#pragma once

// Takes parts out of a source. What is left stays on its line, so messages still fit.

#include "syntax/outline.hpp"

namespace judge::syntax {

// Code like C's, with its comments and the insides of its literals made blank.
std::string code_only(std::string_view text);

// A main() that would clash with a driver's, and in Java the classes of these names and the
// package.
std::string without_main(std::string_view text, Family family, const Outline::Names& classes = {});

// A test of GoogleTest's, as its source spells it.
struct UnitTest {
    std::string suite;
    std::string name;
    std::string filter;  // for --gtest_filter; it matches every instance of a parameterised test
};

std::vector<UnitTest> unit_tests_in(std::string_view text);

// Without the suites' tests, fixtures and instances, or the comments above those.
std::string without_suites(std::string_view text, const Outline::Names& suites);

}  // namespace judge::syntax
