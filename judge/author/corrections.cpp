#include "author/corrections.hpp"

#include <algorithm>

#include "author/inventory.hpp"
#include "author/locked_problem.hpp"
#include "author/pins.hpp"
#include "author/test_folder.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/comparison.hpp"
#include "problem/course/test_files.hpp"

namespace judge::author {
namespace {

void rename_recipes(const Problem& problem,
                    const std::function<std::string(const std::string&)>& renamed) {
    std::vector<problem::NamedRecipe> recipes = problem::read_recipes(problem.tests_folder);
    for (problem::NamedRecipe& entry : recipes) {
        entry.name = renamed(entry.name);
    }
    if (!recipes.empty()) {
        problem::write_recipes(problem.tests_folder, recipes);
    }
}

}  // namespace

NewTest as_new_test(const Problem& problem, const problem::Test& test) {
    std::map<std::string, fs::path> parts = parts_of_test(problem, test);
    const auto path = [&](const char* ending) {
        return parts[ending].lexically_relative(problem.tests_folder).string();
    };
    NewTest given = read_found_test(
        problem, problem.tests_folder,
        {{test.name, path(".in"), path(".ans")}, path(".json"), path(".files"), path(".expected")});
    given.naming = {problem.groups[test.group].name, fs::path(test.name).filename()};
    given.settings.erase("args");
    given.settings.erase("status");
    return given;
}

void forget_expectations(NewTest& test) {
    test.answer.reset();
    test.run.expected_files.clear();
    test.is_stated = false;
}

AddedTest replace_test(Engine& engine, const Course& course, const std::string& id,
                       const std::string& name, const NewTest& test) {
    remove_test(course, id, name);
    return add_test(engine, course, id, test);
}

std::string move_test(const Course& course, const std::string& id, const std::string& name,
                      const Naming& naming) {
    const LockedProblem locked(course, id);
    const Problem& problem = locked.problem();
    const problem::Test& test = test_named(problem, name);
    const TestSlot slot = free_slot(problem, naming);
    for (const auto& [ending, path] : parts_of_test(problem, test)) {
        fs::create_directories(slot.stem.parent_path());
        fs::rename(path, fs::path(slot.stem).concat(ending));
    }
    if (test.recipe) {
        rename_recipes(problem,
                       [&](const std::string& old) { return old == test.name ? slot.name : old; });
    }
    return slot.name;
}

void rename_group(const Problem& problem, const std::string& from, const std::string& to) {
    if (!why_tests_are_fixed(problem).empty()) {
        return;
    }
    const fs::path target = problem.tests_folder / to;
    if (!list_folder(target).empty()) {
        throw UserError(say("edit.group_taken", to));
    }
    for (const fs::directory_entry& entry : list_folder(problem.tests_folder)) {
        if (entry.is_directory() && to_lower(entry.path().filename().string()) == to_lower(from)) {
            fs::rename(entry, target);
        }
    }
    rename_recipes(problem, [&](const std::string& old) {
        return to_lower(old).starts_with(to_lower(from) + "/") ? to + old.substr(from.size()) : old;
    });
}

void record_answers_again(Engine& engine, const Course& course, const std::string& id) {
    const Problem problem = LockedProblem(course, id).problem();
    if (!problem.reference) {
        throw UserError(say("edit.no_reference"));
    }
    for (const PinCheck& check : repin(engine, course, id)) {
        if (check.status == PinCheck::Status::kFault) {
            throw UserError(check.name + ": " + check.message);
        }
    }
    // In batches, since each test holds its files open.
    constexpr size_t kBatch = 50;
    for (size_t first = 0; first < problem.tests.size(); first += kBatch) {
        std::vector<NewTest> tests;
        for (const problem::Test& test :
             std::span(problem.tests)
                 .subspan(first, std::min(kBatch, problem.tests.size() - first))) {
            if (!test.recipe && problem::mode_of(problem, test) != "pattern") {
                forget_expectations(tests.emplace_back(as_new_test(problem, test)));
                for (const auto& [ending, path] : parts_of_test(problem, test)) {
                    fs::remove_all(path);
                }
            }
        }
        if (const AddedTests added = add_tests(engine, course, id, tests); !added.left.empty()) {
            throw UserError(added.left.front());
        }
    }
}

}  // namespace judge::author
