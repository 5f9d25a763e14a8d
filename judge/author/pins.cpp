#include "author/pins.hpp"

#include <algorithm>

#include "author/locked_problem.hpp"
#include "engine/revision.hpp"
#include "problem/course/test_files.hpp"

namespace judge::author {
namespace {

using PinStatus = PinCheck::Status;

// Leaves the hashes of what came out in `entry`.
PinCheck rebuild(Revision& revision, problem::NamedRecipe& entry) {
    const problem::Recipe pinned = entry.recipe;
    try {
        const engine::TestCase data = revision.tests().build(pinned);
        entry.recipe = {pinned.args, hash_of(data.input), hash_of(data.answer)};
        if (const auto complaint =
                revision.tools().validators().complaint(data.input, entry.recipe.input_hash)) {
            return {entry.name, PinStatus::kFault, say("author.invalid_generated", *complaint)};
        }
    } catch (const JudgeError& fault) {
        return {entry.name, PinStatus::kFault, fault.text()};
    }
    if (entry.recipe.input_hash != pinned.input_hash) {
        return {entry.name, PinStatus::kChanged, say("author.input_changed")};
    }
    if (entry.recipe.answer_hash != pinned.answer_hash) {
        return {entry.name, PinStatus::kChanged, say("author.answer_changed")};
    }
    return {entry.name, PinStatus::kAsPinned};
}

std::vector<PinCheck> rebuild_all(Engine& engine, const Problem& problem,
                                  std::vector<problem::NamedRecipe>& recipes) {
    Revision revision(engine, problem);
    std::vector<PinCheck> checks(recipes.size());
    parallel_for(recipes.size(), engine.options.jobs,
                 [&](size_t index) { checks[index] = rebuild(revision, recipes[index]); });
    return checks;
}

}  // namespace

std::vector<PinCheck> check_pins(Engine& engine, const Course& course, std::string_view id) {
    const Problem problem = course.load(id);
    std::vector<problem::NamedRecipe> recipes = problem::read_recipes(problem.tests_folder);
    return rebuild_all(engine, problem, recipes);
}

std::vector<PinCheck> repin(Engine& engine, const Course& course, std::string_view id) {
    const LockedProblem locked(course, id);
    std::vector<problem::NamedRecipe> recipes =
        problem::read_recipes(locked.problem().tests_folder);
    std::vector<PinCheck> checks = rebuild_all(engine, locked.problem(), recipes);
    const auto any_is = [&](PinStatus status) {
        return std::ranges::count(checks, status, &PinCheck::status) != 0;
    };
    if (any_is(PinStatus::kFault) || !any_is(PinStatus::kChanged)) {
        return checks;
    }
    problem::write_recipes(locked.problem().tests_folder, recipes);
    for (PinCheck& check : checks) {
        if (check.status == PinStatus::kChanged) {
            check.status = PinStatus::kRepinned;
        }
    }
    return checks;
}

}  // namespace judge::author
