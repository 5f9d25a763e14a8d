#include "author/inventory.hpp"

#include "author/locked_problem.hpp"
#include "author/test_names.hpp"
#include "problem/course/test_files.hpp"

namespace judge::author {

std::vector<ListedTest> list_tests(Revision& revision) {
    const Problem& problem = revision.problem();
    std::vector<ListedTest> listing(problem.tests.size());
    parallel_for(listing.size(), revision.engine().options.jobs, [&](size_t index) {
        ListedTest& listed = listing[index];
        listed.test = problem.tests[index];
        listed.group = problem.groups[listed.test.group].name;
        try {
            const engine::TestCase data = revision.tests().load(index);
            listed.input_size = data.input.size();
            listed.answer_size = data.answer.size();
        } catch (const Error& fault) {
            listed.fault = fault.text();
        }
    });
    return listing;
}

problem::Test remove_test(const Course& course, std::string_view id, const std::string& name) {
    const LockedProblem locked(course, id);
    const Problem& problem = locked.problem();
    const problem::Test& test = test_named(problem, name);
    if (test.recipe) {
        std::vector<problem::NamedRecipe> recipes = problem::read_recipes(problem.tests_folder);
        std::erase_if(recipes,
                      [&](const problem::NamedRecipe& entry) { return entry.name == test.name; });
        problem::write_recipes(problem.tests_folder, recipes);
        return test;
    }
    // The input goes first, so that nobody sees a test without its answer.
    fs::remove(test.input);
    fs::remove(fs::path(test.input).replace_extension(".json"));
    if (!test.answer.empty()) {
        fs::remove(test.answer);
    }
    return test;
}

}  // namespace judge::author
