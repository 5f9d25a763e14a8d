#pragma once

#include "engine/revision.hpp"
#include "problem/course/course.hpp"

#include <map>

namespace judge::author {

struct ListedTest {
    problem::Test test;
    std::string group;
    Bytes input_size = 0;  // as programs get it
    Bytes answer_size = 0;
    std::optional<Text> fault;  // why it cannot be had
    Text run;                   // what run_summary() says of it
};

// Its command, files and status, on one line. Empty for a test of stdin and stdout.
Text run_summary(const std::string& problem, const engine::TestCase& test);

// In judging order. It builds the generated tests that are not in the cache.
std::vector<ListedTest> list_tests(Revision& revision);

// Its files and folders, by their endings in lower case.
std::map<std::string, fs::path> parts_of_test(const Problem& problem, const problem::Test& test);

// Deletes a test's files, or its entry in generated.json. `name` is as for test_named().
problem::Test remove_test(const Course& course, std::string_view id, const std::string& name);

}  // namespace judge::author
