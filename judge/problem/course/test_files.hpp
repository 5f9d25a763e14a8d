#pragma once

#include <string>
#include <vector>

#include "problem/problem.hpp"

namespace judge::problem {

constexpr std::string_view kRecipesFile = "generated.json";
// The group of tests that lie directly in a problem's tests folder.
constexpr std::string_view kLooseGroup = "tests";

struct NamedRecipe {
    std::string name;  // "large/spiral"
    Recipe recipe;
};

// Whether a file of JSON is a test, though nothing else has its name.
bool describes_a_run(const fs::path& file);

// The content of generated.json, which may be absent.
std::vector<NamedRecipe> read_recipes(const fs::path& tests_folder);
void write_recipes(const fs::path& tests_folder, const std::vector<NamedRecipe>& recipes);

// Fills in the tests and the scoring, and adds the groups that problem.json left out. With none
// declared, 100 points are shared evenly among the groups other than `sample`.
void find_tests(Problem& problem);
// Puts the tests in their groups and in order, and makes the scoring.
void arrange_tests(Problem& problem);

}  // namespace judge::problem
