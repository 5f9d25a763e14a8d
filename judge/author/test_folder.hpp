#pragma once

// The tests in a folder or a zip that an author hands over.

#include "author/new_test.hpp"
#include "problem/course/test_pairs.hpp"
#include "problem/unpacked.hpp"

namespace judge::author {

// The paths are relative to the folder, and empty for what a test lacks.
struct FoundTest {
    problem::TestPair pair;
    std::string settings;
    std::string files;
    std::string expected_files;

    const std::string& first_path() const;
};

struct FoundTests {
    std::vector<FoundTest> tests;   // in natural order
    std::vector<std::string> left;  // the files of no test
};

// These throw a UserError.
FoundTests find_tests_in(const problem::Unpacked& folder);
// It has no naming yet.
NewTest read_found_test(const Problem& problem, const fs::path& root, const FoundTest& found);

}  // namespace judge::author
