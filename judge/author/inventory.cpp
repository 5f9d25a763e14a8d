#include "author/inventory.hpp"

#include "author/locked_problem.hpp"
#include "author/test_names.hpp"
#include "base/shell.hpp"
#include "base/strings.hpp"
#include "intake/file_names.hpp"
#include "problem/course/test_files.hpp"

namespace judge::author {

Text run_summary(const std::string& problem, const engine::TestCase& test) {
    if (!test.is_command()) {
        return {};
    }
    Text summary = shell_command("./" + problem, test.args);
    const auto add_files = [&](const char* key, const std::vector<NamedBlob>& files) {
        std::vector<std::string> names(files.size());
        std::ranges::transform(files, names.begin(), &NamedBlob::name);
        summary = names.empty() ? summary : summary + say(key, intake::list_of_names(names));
    };
    add_files("record.is_given", test.files);
    add_files(test.status.value_or(0) == 0 ? "record.writes" : "arguments.leaves",
              test.expected_files);
    if (test.status.value_or(0) != 0) {
        summary = summary + say("record.returns", test.status.value_or(0));
    }
    return test.judges_output ? summary : summary + say("record.any_output");
}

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
            listed.run = run_summary(problem.id, data);
        } catch (const Error& fault) {
            listed.fault = fault.text();
        }
    });
    return listing;
}

std::map<std::string, fs::path> parts_of_test(const Problem& problem, const problem::Test& test) {
    const fs::path stem = problem.tests_folder / test.name;
    std::map<std::string, fs::path> parts;
    for (const fs::directory_entry& entry : list_folder(stem.parent_path())) {
        const std::string ending = to_lower(entry.path().extension().string());
        if (to_lower(entry.path().stem().string()) == to_lower(stem.filename().string()) &&
            std::ranges::count(kTestEndings, ending) != 0 &&
            entry.path() != problem.tests_folder / problem::kRecipesFile) {
            parts[ending] = entry;
        }
    }
    if (!test.answer.empty()) {
        parts[".ans"] = test.answer;
    }  // it may end in .out
    return parts;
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
    }
    // The input goes first, so that nobody sees a test without its answer.
    const std::map<std::string, fs::path> parts = parts_of_test(problem, test);
    std::for_each(kTestEndings.rbegin(), kTestEndings.rend(), [&](std::string_view ending) {
        if (const auto part = parts.find(std::string(ending)); part != parts.end()) {
            fs::remove_all(part->second);
        }
    });
    return test;
}

}  // namespace judge::author
