#pragma once

// Changing tests that are there. These take several steps, so they are for a working copy, which
// is put back if they throw.

#include <string>

#include "author/additions.hpp"

namespace judge::author {

// A stored test as its author would give it again. It may lack an answer.
NewTest as_new_test(const Problem& problem, const problem::Test& test);
// From then on the reference says what it expects.
void forget_expectations(NewTest& test);

AddedTest replace_test(Engine& engine, const Course& course, const std::string& id,
                       const std::string& name, const NewTest& test);
// To another group or name, or both. Returns its new name.
std::string move_test(const Course& course, const std::string& id, const std::string& name,
                      const Naming& naming);
// Only its tests: problem.json is left to the caller.
void rename_group(const Problem& problem, const std::string& from, const std::string& to);

// After the reference has changed. It leaves answers that are patterns alone.
void record_answers_again(Engine& engine, const Course& course, const std::string& id);

}  // namespace judge::author
