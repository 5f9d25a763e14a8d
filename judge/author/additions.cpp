#include "author/additions.hpp"

#include "author/locked_problem.hpp"
#include "author/vetting.hpp"
#include "base/interrupt.hpp"
#include "problem/test_files.hpp"

namespace judge {
namespace {

// Tests are found by their inputs, so the answer goes first: nobody ever sees half a test. Between
// the two renames nothing waits, so no interruption can come between them.
void store_pair(const TestSlot& slot, const TestData& data) {
    StagedFile answer(slot.answer);
    StagedFile input(slot.input);
    answer.append(data.answer);
    input.append(data.input);
    throw_if_interrupted();
    if (!answer.publish_if_new()) {
        throw UserError(say("author.name_in_use", slot.name));
    }
    try {
        if (!input.publish_if_new()) {
            throw UserError(say("author.name_in_use", slot.name));
        }
    } catch (...) {
        fs::remove(slot.answer);
        throw;
    }
}

// A generator that builds and then fails has most likely been given wrong arguments.
Blob generate_from_new_args(Revision& revision, const std::vector<std::string>& args) {
    const Problem& problem = revision.problem();
    if (!problem.generator) {
        throw UserError(say("author.no_generator", problem.id));
    }
    revision.tools().program("generator", problem.generator);
    try {
        return revision.tools().generate(args);
    } catch (const JudgeError& failure) {
        throw UserError(failure.text());
    }
}

}  // namespace

AddedTest add_test(Engine& engine, const Course& course, std::string_view id, const NewTest& test) {
    const LockedProblem locked(course, id);
    Revision revision(engine, locked.problem());
    AddedTest added{.slot = free_slot(revision.problem(), test.naming)};

    const auto [input, complaint] =
        revision.tools().admit_input(test.input.content, test.input.name);
    if (complaint) {
        throw UserError(say("author.invalid_input", test.input.name, *complaint));
    }
    refuse_duplicate(revision, input);
    added.data = {input, settle_answer(revision, input, test.answer)};
    added.encounters = try_known_solutions(revision, added.data, added.slot.group);
    store_pair(added.slot, added.data);
    return added;
}

AddedTest add_generated_test(Engine& engine, const Course& course, std::string_view id,
                             const std::vector<std::string>& args, const Naming& naming) {
    const LockedProblem locked(course, id);
    Revision revision(engine, locked.problem());
    const TestSlot slot = free_slot(revision.problem(), naming);

    const Blob input = generate_from_new_args(revision, args);
    const Digest input_hash = hash_of(input);
    if (const auto complaint = revision.tools().validators().complaint(input, input_hash)) {
        throw UserError(say("author.invalid_generated", *complaint));
    }
    refuse_duplicate(revision, input);
    const TestData data = revision.tests().build({.args = args});
    if (hash_of(data.input) != input_hash) {
        throw JudgeError(say("author.generator_varies"));
    }
    AddedTest added{{slot.group, slot.name}, data, try_known_solutions(revision, data, slot.group)};

    std::vector<NamedRecipe> recipes = read_recipes(revision.problem().tests_folder);
    recipes.push_back({slot.name, {args, input_hash, hash_of(data.answer)}});
    throw_if_interrupted();
    write_recipes(revision.problem().tests_folder, recipes);
    return added;
}

}  // namespace judge
