#pragma once

// What the `test` commands show a person.

#include "author/additions.hpp"
#include "author/inventory.hpp"
#include "author/pins.hpp"
#include "report/display.hpp"

namespace judge {

std::string view_added_test(const Display& display, const AddedTest& added);
std::string view_added_tests(const Display& display, const AddedTests& added);
std::string view_test_list(const Display& display, const std::vector<ListedTest>& tests);
std::string view_pin_checks(const Display& display, const std::vector<PinCheck>& checks);

}  // namespace judge
