#pragma once

// From a framework's list to a lab's tests and groups.

#include "base/json.hpp"
#include "problem/problem.hpp"

namespace judge::problem {

// In a copy that has no reference to list them on.
constexpr std::string_view kListingFile = "unit_tests.json";

// Throws a JudgeError if the groups in problem.json do not fit them.
void add_unit_tests(Problem& problem, Listing listing);

bool is_hidden(const Problem& problem, const UnitTest& test);
bool has_hidden_unit_tests(const Problem& problem);
// A letter for each test, for the key of what depends on that.
std::string which_are_hidden(const Problem& problem);

Json listing_json(const Listing& listing);
Listing read_listing(const Settings& file);

}  // namespace judge::problem
