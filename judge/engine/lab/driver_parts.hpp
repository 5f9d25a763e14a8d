#pragma once

// What its text alone tells of the parts of a lab's driver. visible_driver.cpp tries the rest.

#include "engine/harness/drivers.hpp"
#include "problem/lab.hpp"

namespace judge::engine {

class UnitHarness;

using UnitTestList = std::vector<const problem::UnitTest*>;

// Some lines of a file, or all of it.
struct DriverPart {
    std::string file;
    size_t line = 0;  // 0 for the whole file
    size_t last_line = 0;
    bool is_idle = false;  // it changes no test, so nothing is lost with it
};

struct DriverDivision {
    UnitTestList visible_tests;
    UnitTestList hidden_tests;

    // Whole files.
    std::vector<DriverPart> with_hidden;
    std::vector<DriverPart> without_tests;

    // Of the files with hidden tests.
    std::vector<DriverPart> secret;     // those tests, and the comments
    std::vector<DriverPart> undecided;  // what either kind of test may need
    bool is_clear = true;               // where each test ends
};

DriverDivision divide_driver(const Driver& whole, const UnitHarness& harness);

Driver without_parts(Driver driver, const std::vector<DriverPart>& parts);

// Whether the text may name the file, as an import does.
bool mentions_file(std::string_view text, const fs::path& file);

}  // namespace judge::engine
