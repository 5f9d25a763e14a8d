#pragma once

// A test as the files of a course. problem/course/test_files.cpp reads them.

#include "base/json.hpp"
#include "engine/test_case.hpp"

namespace judge::engine {

// Each is named by what follows the test's name, such as ".in" or ".files/data/a.csv". `settings`
// is an object of the keys other than "args" and "status". A UserError for what cannot be stored.
std::vector<NamedBlob> files_of_test(const TestCase& test, Json settings);

}  // namespace judge::engine
