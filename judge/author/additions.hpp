#pragma once

// These functions change nothing if they throw or are interrupted. Calls for one problem take
// turns, across threads and processes.

#include "author/catches.hpp"
#include "author/new_test.hpp"
#include "problem/course/course.hpp"
#include "problem/unpacked.hpp"

namespace judge::author {

struct AddedTest {
    TestSlot slot;
    engine::TestCase data;
    std::vector<Encounter> encounters;
    std::vector<Text> notes;  // on what it judges
};

// Stores a run, with what the reference solution prints, returns and writes.
AddedTest add_test(Engine& engine, const Course& course, std::string_view id, const NewTest& test);

struct AddedTests {
    std::vector<TestSlot> slots;
    std::vector<Text> runs;   // what run_summary() says of each
    std::vector<Text> left;   // each file that was not used, and why
    std::vector<Text> notes;  // on what they judge, each after its test's name
};

Text summary_of(const AddedTests& added);

// The same for several. One that the problem has already is left out.
AddedTests add_tests(Engine& engine, const Course& course, std::string_view id,
                     const std::vector<NewTest>& tests);

// Stores the tests in a folder. Unless `group` is given, those in a folder with a group's name go
// to that group. A name that is in use gets a number.
AddedTests add_tests(Engine& engine, const Course& course, std::string_view id,
                     const problem::Unpacked& files, const std::optional<std::string>& group);

// Adds the generator's arguments, and the hashes of what comes of them, to generated.json.
AddedTest add_generated_test(Engine& engine, const Course& course, std::string_view id,
                             const std::vector<std::string>& args, const Naming& naming);

}  // namespace judge::author
