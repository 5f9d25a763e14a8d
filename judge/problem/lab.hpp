#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace judge::compile {
struct Framework;
}

namespace judge::problem {

// A test as its framework lists it.
struct UnitTest {
    std::string id;     // the framework's own name for it
    std::string key;    // the id, with its place if another test has the same
    std::string suite;  // or class; may be empty
    std::string name;
    std::string file;  // in the driver
    size_t line = 0;
    size_t last_line = 0;  // 0 if it cannot be told where it ends
    std::optional<double> weight;
    bool is_skipped = false;  // even with the reference, so it does not count
    std::string group;
};

// What is learnt of a lab by running it on the reference.
struct Listing {
    std::vector<UnitTest> tests;  // in the framework's order
    bool starts_processes = false;
    std::set<std::string> macros;  // that the reference defines, and so a student may
};

struct Lab {
    const compile::Framework* framework = nullptr;
    std::optional<Listing> listing;  // absent until a Revision is made
};

}  // namespace judge::problem
