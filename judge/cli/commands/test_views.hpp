#pragma once

// What the `test` commands show a person.

#include "author/additions.hpp"
#include "author/inventory.hpp"
#include "author/pins.hpp"
#include "report/display.hpp"

namespace judge::cli {

std::string view_added_test(const report::Display& display, const std::string& problem,
                            const author::AddedTest& added);
std::string view_added_tests(const report::Display& display, const author::AddedTests& added);
std::string view_test_list(const report::Display& display,
                           const std::vector<author::ListedTest>& tests);
std::string view_pin_checks(const report::Display& display,
                            const std::vector<author::PinCheck>& checks);

}  // namespace judge::cli
