#pragma once

// A C++ file that holds both the tests and the student's code.

#include <string_view>

#include "problem/lab.hpp"

namespace judge::exchange {

// A file of the tests alone, which includes the student's with the tests there turned off. Throws a
// UserError if the tests cannot do without something that the student could then change.
std::string tests_apart(const std::string& path, std::string_view text,
                        const problem::Listing& listing);

}  // namespace judge::exchange
